import { expect, test } from 'vitest';
import { applyEdits, diagnose, fixAll, planFix } from './index.ts';
import { exampleProject } from './rules/example-project.ts';

const group = (name, other) => `  ${name}:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        - { remote_mode: remote_group_id, remote_group_id: { get_resource: ${other} } }
`;
const port = (at) =>
  `  port${at}: { type: OS::Neutron::Port, properties: { network: { get_resource: net${at} }, nmae: a, tgas: [b] } }
  net${at}: { type: OS::Neutron::Net, depends_on: port${at} }
`;
const many = (write) => exampleProject(`resources:\n${Array.from({ length: 12 }, (_, at) => write(at)).join('')}`);

test.each([
  ['groups that name each other', (at) => group(`a${at}`, `b${at}`) + group(`b${at}`, `a${at}`)],
  ['loops and slips in the same resources', port],
])('many %s are fixed together as they would be one by one', (_name, write) => {
  let slow = many(write);
  for (let [next] = diagnose(slow); next; [next] = diagnose(slow))
    slow = applyEdits(slow, planFix(slow, next.key, next.fixes[0].id).edits);
  expect(applyEdits(many(write), fixAll(many(write), { review: true }).edits)).toEqual(slow);
});
