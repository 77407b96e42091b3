import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '../designer.ts';
import { shared } from './shared.ts';

test('the group cycle is pasted, fixed and exported, and Heat accepts the export', async ({ designer, page }, info) => {
  const broken = shared('cases/report-group-cycle/broken/main.yaml');
  await designer.paste(readFileSync(broken, 'utf8'));
  await expect(page.locator('[data-resource][data-cycle]')).toHaveText([/web_group/, /worker_group/]);
  await page.locator('[data-rule="dependency-cycle"]').getByRole('button', { name: /^Fix:/ }).click();
  await designer.button('Apply fix').click();
  await expect(page.locator('[data-cycle]')).toHaveCount(0);

  const exported = info.outputPath('main.yaml');
  const text = await designer.text();
  writeFileSync(exported, text);
  for (const comment of ['# public site', '# health probes from the workers', '# job queue'])
    expect(text).toContain(comment);
  const verdicts = execFileSync(shared('oracle/heat-oracle'), ['judge', broken, exported], { encoding: 'utf8' });
  expect(
    verdicts
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { judged: true, valid: false },
    { judged: true, valid: true, cycles: [] },
  ]);
});
