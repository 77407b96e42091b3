import { expect, test } from 'vitest';
import { applyEdits } from '../core/index.ts';
import { answerTo } from './questions.ts';

const text = `heat_template_version: 2021-04-16
resources:
  net: { type: OS::Neutron::Net }
  port: { type: OS::Neutron::Port }
`;
const project = { entry: 'a.yaml', files: [{ path: 'a.yaml', text }] };

test('a way that has crossed from a worker is planned by its id', () => {
  const [way] = structuredClone(answerTo(project, ['listWays', 'a.yaml', 'port', 'net']));
  const plan = answerTo(structuredClone(project), ['planWay', 'a.yaml', 'port', 'net', way?.id ?? '']);
  expect(plan.ok && applyEdits(project, plan.edits).files[0]?.text).toContain('get_resource: net');
});

test('a value is not written into a resource that has gone', () => {
  expect(answerTo(project, ['planValue', 'a.yaml', ['resources', 'old', 'properties', 'name'], 'x'])).toEqual({
    ok: false,
    reason: 'The text has changed, and old is no longer there.',
  });
});
