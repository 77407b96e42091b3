import { expect, test } from 'vitest';
import { loadCatalog, previewUpdate } from '../index.ts';
import { exampleProject } from '../rules/example-project.ts';

const STACK = {
  'main.yaml': `resources:
  config: { type: OS::Heat::SoftwareConfig, properties: { config: one } }
  disk: { type: OS::Cinder::Volume, properties: { size: 10, availability_zone: east } }
  web:
    type: OS::Nova::Server
    properties: { image: debian, flavor: small, user_data_format: RAW, user_data: { get_resource: config } }
  link: { type: link.yaml, properties: { server: { get_resource: web } } }
  pool:
    type: OS::Heat::ResourceGroup
    properties: { count: 3, resource_def: { type: OS::Cinder::Volume, properties: { size: 1, multiattach: false } } }
`,
  'link.yaml': `parameters:
  server: { type: string }
resources:
  run: { type: OS::Heat::SoftwareDeployment, properties: { server: { get_param: server } } }
`,
};

async function preview(files, from, to) {
  const [before, after] = [files, { ...files, 'main.yaml': files['main.yaml'].replaceAll(from, to) }].map(
    exampleProject,
  );
  await loadCatalog(before);
  return previewUpdate(before, after).changes.map(({ stack, resource, action, property, loses, renamedTo }) =>
    [
      stack && `${stack}/`,
      resource,
      ' ',
      action,
      property && ` ${property}`,
      renamedTo && ` as ${renamedTo}`,
      loses && ' (loss)',
    ]
      .filter(Boolean)
      .join(''),
  );
}

test.each([
  ['size: 10', "size: '10'", []],
  ['size: 10', 'size: 20', ['disk update size']],
  ['east', 'west', ['disk replace availability_zone (loss)']],
  ['flavor: small', 'flavor: large', ['web update flavor']],
  ['image: debian, flavor: small', 'flavor: large, image: ubuntu', ['web update image (loss)']],
  ['count: 3', 'count: 3, removal_policies: [{ resource_list: [0] }]', ['pool update (loss)']],
  ['type: link.yaml', 'type: gone.yaml', ['link may-replace']],
  ['image: debian', 'image: ubuntu', ['web update image (loss)']],
  [
    'config: one',
    'config: two',
    ['config replace config', 'web replace user_data (loss)', 'link/run replace server', 'link update'],
  ],
  ['  disk:', '  data:', ['disk remove as data (loss)', 'data add']],
  ['count: 3', 'count: 2', ['pool update (loss)']],
  ['multiattach: false', 'multiattach: true', ['pool replace multiattach (loss)']],
  [
    'availability_zone: east',
    'availability_zone: { get_attr: [config, config] }',
    ['disk may-replace availability_zone (loss)'],
  ],
])('on Heat, %s to %s', async (from, to, expected) => expect(await preview(STACK, from, to)).toEqual(expected));

test('an environment can forbid a replacement', async () => {
  const files = {
    ...STACK,
    'env.yaml': 'resource_registry:\n  resources:\n    "d*": { restricted_actions: replace }\n',
  };
  expect(await preview(files, 'east', 'west')).toEqual(['disk refuse availability_zone']);
});

const volumes = (...names) =>
  `resources:\n${names.map((name) => `  ${name}: { type: OS::Cinder::Volume, properties: { size: 1 } }\n`).join('')}`;

test('each added resource stands for one rename at most', () => {
  const { changes } = previewUpdate(exampleProject(volumes('a', 'b')), exampleProject(volumes('c', 'd')));
  expect(changes.map(({ renamedTo, renamedFrom }) => renamedTo ?? renamedFrom)).toEqual(['c', 'd', 'a', 'b']);
});

test.each([
  ['ResourceGroup', 'count: 0, resource_def', 'east', 'west', []],
  ['AutoScalingGroup', 'min_size: 2, max_size: 5, resource', 'min_size: 2', 'min_size: 1', ['pool update min_size']],
  ['AutoScalingGroup', 'min_size: 2, max_size: 2, resource', '_size: 2', '_size: 1', ['pool update (loss)']],
])('a %s with %s loses only the members that it has', async (type, head, from, to, expected) => {
  const member = '{ type: OS::Cinder::Volume, properties: { size: 1, availability_zone: east } }';
  const text = `resources:\n  pool: { type: OS::Heat::${type}, properties: { ${head}: ${member} } }\n`;
  expect(await preview({ 'main.yaml': text }, from, to)).toEqual(expected);
});

test('a script that no longer ends its file gains a line break, which replaces its server', () => {
  const server = 'resources:\n  web:\n    type: OS::Nova::Server\n    properties:\n      user_data: |\n        true\n';
  const after = (text) => previewUpdate(exampleProject(server), exampleProject(`${text}outputs: {}\n`));
  expect(after(server)).toMatchObject({ changes: [{ action: 'replace' }], notes: [expect.stringContaining('"|-"')] });
  expect(after(server.replace('|', '|-'))).toMatchObject({ changes: [], notes: [] });
});

test('a deployed template is followed into the files that it names by their places on another machine', () => {
  const shown = STACK['main.yaml'].replace('link.yaml', 'file:///home/ci/stack/link.yaml').replace('one', 'old');
  const { changes, notes } = previewUpdate(exampleProject(shown), exampleProject(STACK));
  expect(changes).toContainEqual(expect.objectContaining({ stack: 'link', resource: 'run', action: 'replace' }));
  expect(notes).toEqual([expect.stringContaining('deployed text of link.yaml')]);
});

const lone = (text) => ({ files: [{ path: 'old', text }], entry: 'old' });

test.each([
  ['parameters: { a: 1 }', 'neither a version nor resources'],
  ['heat_template_version: rocky\nresources: [', 'Line 2: '],
  ['heat_template_version: rocky\nresources:\nnet:\ntype: OS::Neutron::Net\n', 'lost its indentation'],
])('%j is no baseline', (text, cause) =>
  expect(previewUpdate(lone(text), exampleProject(STACK)).reason).toContain(cause),
);

const AWS = {
  'main.yaml': `Resources:
  Queue: { Type: AWS::SQS::Queue, Properties: { FifoQueue: false, DelaySeconds: 1 } }
  Topic: { Type: AWS::SNS::Topic, Properties: { TopicName: alerts, FifoTopic: no, DisplayName: !Ref Queue } }
`,
};

test.each([
  ['DelaySeconds: 1', 'DelaySeconds: 2', ['Queue update DelaySeconds']],
  ['FifoQueue: false', 'FifoQueue: true', ['Queue replace FifoQueue (loss)', 'Topic update DisplayName']],
  ['FifoTopic: no', 'FifoTopic: yes', ['Topic refuse FifoTopic']],
])('on AWS, %s to %s', async (from, to, expected) => expect(await preview(AWS, from, to)).toEqual(expected));

test('the output of "aws cloudformation get-template" is a baseline', async () => {
  const after = exampleProject(AWS);
  await loadCatalog(after);
  const TemplateBody = after.files[0].text.replace('DelaySeconds: 1', 'DelaySeconds: 2');
  expect(previewUpdate(lone(JSON.stringify({ TemplateBody })), after).changes).toMatchObject([
    { resource: 'Queue', action: 'update' },
  ]);
});
