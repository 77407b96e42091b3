import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { expect, test } from '../designer.ts';
import { buildTwoTierStack } from '../designing.ts';
import { shared } from './shared.ts';

test('Heat accepts a stack that was built with the pointer and forms', async ({ designer }, info) => {
  const exported = info.outputPath('main.yaml');
  writeFileSync(exported, await buildTwoTierStack(designer));
  const verdict = execFileSync(shared('oracle/heat-oracle'), ['judge', exported], { encoding: 'utf8' });
  expect(JSON.parse(verdict)).toMatchObject({ judged: true, valid: true, cycles: [] });
});
