import { describe, expect, test } from 'vitest';
import { applyEdits, plan } from '../index.ts';
import { dedent } from '../rules/example-project.ts';

function run(files, ...intents) {
  const texts = typeof files === 'string' ? { 'main.yaml': files } : files;
  const project = {
    files: Object.entries(texts).map(([path, text]) => ({ path, text: dedent(text) })),
    entry: 'main.yaml',
    environments: 'env.yaml' in texts ? ['env.yaml'] : [],
  };
  const planned = plan(
    project,
    intents.map((intent) => ({ file: 'main.yaml', ...intent })),
  );
  if (!planned.ok) return `refused: ${planned.reason}`;
  const after = applyEdits(project, planned.edits).files;
  return typeof files === 'string' ? after[0].text : Object.fromEntries(after.map(({ path, text }) => [path, text]));
}

const check = (before, intent, after) => expect(run(before, ...[intent].flat())).toBe(dedent(after));

describe('add-resource', () => {
  const port = {
    op: 'add-resource',
    name: 'port',
    type: 'OS::Neutron::Port',
    properties: { network: { get_resource: 'net' }, tags: ['on'] },
  };

  test('follows indentation, gaps, quotes and the spelling of calls', () =>
    check(
      `
      resources:
          net:
              type: OS::Neutron::Net
              properties:
                  tags:
                  - "a"

          subnet:
              properties:
                  network: {get_resource: net}  # why
              # cidr: later

      # Results
      outputs: {}
      `,
      port,
      `
      resources:
          net:
              type: OS::Neutron::Net
              properties:
                  tags:
                  - "a"

          subnet:
              properties:
                  network: {get_resource: net}  # why
              # cidr: later

          port:
              type: OS::Neutron::Port
              properties:
                  network: {get_resource: net}
                  tags:
                  - "on"

      # Results
      outputs: {}
      `,
    ));

  test.each([
    ['an empty file', '', 'resources:\n  a:\n    type: T\n'],
    ['an empty section', 'resources: # none\n', 'resources: # none\n  a:\n    type: T\n'],
    ['an empty map', 'resources: {}\n', 'resources:\n  a:\n    type: T\n'],
    ['no section', 'description: d\noutputs: {}\n', 'description: d\nresources:\n  a:\n    type: T\noutputs: {}\n'],
    [
      'CRLF and no last line break',
      'resources:\r\n  b: {type: T}',
      'resources:\r\n  b: {type: T}\r\n  a:\r\n    type: T',
    ],
    ['flow style', 'resources: {b: {type: T}}\n', 'resources: {b: {type: T}, a: {type: T}}\n'],
    [
      'JSON with tabs',
      '{\n\t"Resources" : {\n\t\t"B" : {}\n\t}\n}',
      '{\n\t"Resources" : {\n\t\t"B" : {},\n\t\t"a" : {\n\t\t\t"Type" : "T"\n\t\t}\n\t}\n}',
    ],
  ])('works with %s', (_name, before, after) => check(before, { op: 'add-resource', name: 'a', type: 'T' }, after));

  test('writes short tags where the file does', () =>
    check(
      'Resources:\n  A:\n    Type: T\n    Properties:\n      X: !Ref P\n',
      {
        op: 'add-resource',
        name: 'B',
        type: 'T',
        properties: { Y: { 'Fn::GetAtt': ['A', 'Arn'] }, Z: { 'Fn::Base64': { 'Fn::Sub': 'a\nb\n' } } },
      },
      'Resources:\n  A:\n    Type: T\n    Properties:\n      X: !Ref P\n  B:\n    Type: T\n    Properties:\n      Y: !GetAtt A.Arn\n      Z:\n        Fn::Base64: !Sub |\n          a\n          b\n',
    ));

  test('refuses a name that is taken', () =>
    expect(run('parameters:\n  a: {}\n', { op: 'add-resource', name: 'a', type: 'T' })).toMatch(
      /^refused: A parameter is named "a"/,
    ));
});

describe('add-dependency', () => {
  const others = '  b: {type: T}\n  c: {type: T}\n';
  test.each([
    ['    type: T\n    properties: {}\n', '    type: T\n    depends_on: c\n    properties: {}\n'],
    ["    depends_on: 'b' # first\n", "    depends_on: ['b', c] # first\n"],
    ['    depends_on: [ b ]\n', '    depends_on: [ b, c ]\n'],
    ['    depends_on:\n    - b # first\n', '    depends_on:\n    - b # first\n    - c\n'],
    ['    depends_on: [\n      b # first\n    ]\n', '    depends_on: [\n      b, # first\n      c\n    ]\n'],
  ])('%j', (before, after) =>
    check(
      `resources:\n  a:\n${before}${others}`,
      { op: 'add-dependency', from: 'a', to: 'c' },
      `resources:\n  a:\n${after}${others}`,
    ),
  );

  test('leaves the anchor alone when it changes an alias', () =>
    check(
      'resources:\n  a: &base\n    type: T\n  b: *base\n',
      { op: 'add-dependency', from: 'b', to: 'a' },
      'resources:\n  a: &base\n    type: T\n  b:\n    <<: *base\n    depends_on: a\n',
    ));

  test('refuses to change every alias of an anchor', () =>
    expect(
      run('resources:\n  a: &base\n    type: T\n  b: *base\n  c: {type: T}\n', {
        op: 'add-dependency',
        from: 'a',
        to: 'c',
      }),
    ).toMatch(/&base.*resources\.b/));
});

describe('removing', () => {
  test('an edge takes the emptied item and key, but not the rest of a call', () =>
    check(
      `
      resources:
        port: {type: T}
        web:
          depends_on: [port]
          properties:
            networks:
              - port: {get_resource: port}
            name: {list_join: ['-', [web, {get_attr: [port, name]}]]}
            key_name: {str_split: [',', {get_attr: [port, name]}, 0]}
      `,
      { op: 'remove-edge', from: 'web', to: 'port' },
      `
      resources:
        port: {type: T}
        web:
          properties:
            name: {list_join: ['-', [web]]}
      `,
    ));

  test('a resource takes its own comment and the outputs that read it, and leaves a heading', () =>
    check(
      `
      resources:
        # ---- Network ----
        net: {type: T}

        # The front door.
        port: {type: T}

        web: {type: T}
      outputs:
        id: {value: {get_resource: port}}
      `,
      { op: 'remove-resources', names: ['port'] },
      `
      resources:
        # ---- Network ----
        net: {type: T}

        web: {type: T}
      `,
    ));

  test('a resource that holds an anchor leaves its value to the aliases', () =>
    check(
      'resources:\n  a:\n    properties: &p\n      size: 1 # GB\n  b:\n    properties: *p\n  c:\n    properties:\n      <<: *p\n      name: c\n',
      { op: 'remove-resources', names: ['a'] },
      'resources:\n  b:\n    properties:\n      size: 1 # GB\n  c:\n    properties:\n      size: 1\n      name: c\n',
    ));

  test('the first key of an item hands the dash to the next', () =>
    check('a:\n  - x: 1\n    y: 2\n', { op: 'remove', path: ['a', 0, 'x'] }, 'a:\n  - y: 2\n'));

  test('an implicit edge is refused', () =>
    expect(run('resources:\n  a: {type: T}\n  b: {type: T}\n', { op: 'remove-edge', from: 'a', to: 'b' })).toMatch(
      /^refused/,
    ));
});

describe('rename', () => {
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
});

test('extract-resource moves a map with its comments', () =>
  check(
    `
    resources:
      group:
        properties:
          rules:
            - protocol: udp
            # probes
            - protocol: tcp  # only
              mode: x
              remote_id: b

      other: {type: T}
    `,
    {
      op: 'extract-resource',
      path: ['resources', 'group', 'properties', 'rules', 1],
      name: 'rule',
      type: 'R',
      after: 'group',
      properties: { group: 'g' },
      keys: { mode: null, remote_id: 'remote' },
    },
    `
    resources:
      group:
        properties:
          rules:
            - protocol: udp

      # probes
      rule:
        type: R
        properties:
          group: g
          protocol: tcp  # only
          remote: b

      other: {type: T}
    `,
  ));

test.each([
  ['a: |\n  one\n  two\nb: 1\n', 'a: |\n  one\n  2\n  3\nb: 1\n'],
  ['a: "one\\ttwo" # c\n', 'a: "one\\t2\\n3" # c\n'],
  ['a: one two\n', 'a: |-\n  one 2\n  3\n'],
])('replace-text suits the quoting of %j', (before, after) =>
  check(before, { op: 'replace-text', path: ['a'], find: 'two', insert: '2\n3' }, after),
);
