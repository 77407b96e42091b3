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
