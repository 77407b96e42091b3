import { expect, test } from 'vitest';
import { check, run } from '../../../scripts/plan-test-kit.ts';

test('follows references in every branch and keeps their quotes', () =>
  check(
    `
      heat_template_version: newton
      resources:
        net: {type: T}
        port:
          depends_on: "net"
          properties:
            name: net
            network: {if: [c, {get_resource: 'net'}, {get_attr: [net, net]}]}
      `,
    { op: 'rename', kind: 'resource', name: 'net', to: 'no' },
    `
      heat_template_version: newton
      resources:
        "no": {type: T}
        port:
          depends_on: "no"
          properties:
            name: net
            network: {if: [c, {get_resource: 'no'}, {get_attr: ["no", net]}]}
      `,
  ));

test('follows Fn::Sub, dotted attributes and cfn-signal', () =>
  check(
    'Resources:\n  A: {Type: T}\n  B:\n    Properties:\n      X: !GetAtt A.Arn\n      Y: !Sub |\n        ${A} ${!A} ${A.Id} ${AB}\n        cfn-signal --resource A\n',
    { op: 'rename', kind: 'resource', name: 'A', to: 'Web' },
    'Resources:\n  Web: {Type: T}\n  B:\n    Properties:\n      X: !GetAtt Web.Arn\n      Y: !Sub |\n        ${Web} ${!A} ${Web.Id} ${AB}\n        cfn-signal --resource Web\n',
  ));

test("follows a nested template's names into its parent", () => {
  const version = 'heat_template_version: rocky\n';
  const files = {
    'main.yaml': `${version}resources:\n  n: {type: n.yaml, properties: {size: 1}}\noutputs:\n  o: {value: [{get_attr: [n, id]}, {get_attr: [n, resource.disk.size]}]}\n`,
    'n.yaml': `${version}parameters:\n  size: {type: number}\nresources:\n  disk: {type: T}\noutputs:\n  id: {value: 1}\n`,
  };
  const renames = [
    ['parameter', 'size', 'gb'],
    ['output', 'id', 'uuid'],
    ['resource', 'disk', 'data'],
  ];
  expect(
    run(files, ...renames.map(([kind, name, to]) => ({ op: 'rename', file: 'n.yaml', kind, name, to })))['main.yaml'],
  ).toBe(
    `${version}resources:\n  n: {type: n.yaml, properties: {gb: 1}}\noutputs:\n  o: {value: [{get_attr: [n, uuid]}, {get_attr: [n, resource.data.size]}]}\n`,
  );
});

test('follows a name into the parameter that gives it, and into no other', () => {
  const text = (name) =>
    `heat_template_version: rocky\nparameters:\n  label: {type: string, default: net}\n  which: {type: string, default: ${name}}\nresources:\n  ${name}: {type: T}\noutputs:\n  id: {value: {get_resource: {get_param: which}}}\n`;
  check(text('net'), { op: 'rename', kind: 'resource', name: 'net', to: 'lan' }, text('lan'));
});
