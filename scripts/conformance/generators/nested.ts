import type { Data } from '../../../src/core/index.ts';
import { type Generator, hot, misspelt, ODD_VALUES } from './sample.ts';

const GOOD: Readonly<Record<string, readonly Data[]>> = {
  label: ['web', 'n%index%', 5, { get_resource: 'net' }, { get_attr: ['net', 'name'] }],
  size: [1, '2', 2.5],
  tags: [['a', 'b'], 'a,b', { get_attr: ['net', 'subnets'] }],
  extra: [{ a: 'b' }, '{"a": "b"}'],
  up: [true, 'false'],
};

/** A child template, reached directly, through a registry, or as the member of a group or chain. */
export const nestedSample: Generator = (random) => {
  const slips = random.pick([0, 0.06, 0.12]);
  const word = (right: string): string => (random.chance(slips) ? misspelt(random, right) : right);
  const child = hot(random.pick(['2015-10-15', 'rocky']), {
    parameters: {
      label: { type: 'string' },
      size: { type: 'number', default: 1, constraints: [{ range: { min: 1, max: 5 } }] },
      tags: { type: 'comma_delimited_list', default: '' },
      extra: { type: 'json', default: {} },
      up: { type: 'boolean', default: true },
    },
    resources: {
      inner: {
        type: random.chance(slips / 2) ? 'child.yaml' : 'OS::Neutron::Net',
        ...random.maybe(slips, { depends_on: random.pick(['inner', 'gone']) }),
        properties: { [word('name')]: { get_param: word('label') }, tags: { get_param: 'tags' } },
      },
    },
    outputs: { id: { value: { get_resource: 'inner' } } },
  });
  const passed = Object.entries(GOOD)
    .filter(([key]) => random.chance(key === 'label' ? 0.93 : 0.35))
    .map(([key, values]) => [word(key), random.pick(random.chance(slips * 2) ? ODD_VALUES : values)]);
  const properties = Object.fromEntries(passed);

  const path = random.chance(0.04) ? 'parts/child.yml' : 'parts/child.yaml';
  const registry = random.pick<Data | undefined>([
    ...[undefined, undefined, undefined],
    { 'My::Part': path },
    { 'My::Part': 'Their::Part', 'Their::Part': path },
    { 'My::*': 'Their::*', 'Their::Part': path },
    { 'My::Part': 'OS::Heat::None' },
    { 'My::Part': path, resources: { part: { 'My::Part': 'OS::Heat::None' } } },
    { resources: { part: { 'My::Part': path } } },
  ]);
  const member = random.chance(0.15)
    ? { type: 'OS::Neutron::Net', properties: { [word('name')]: properties.label ?? 'web' } }
    : { type: registry ? 'My::Part' : path, properties };
  const [part, attribute] = random.pick<[Data, Data[]]>([
    [member, [word('id')]],
    [member, ['resource.inner.name']],
    [
      { type: 'OS::Heat::ResourceGroup', properties: { count: random.below(3), resource_def: member } },
      random.pick([['refs'], ['refs_map'], ['attributes', word('id')], [word('id')]]),
    ],
    [
      { type: 'OS::Heat::AutoScalingGroup', properties: { min_size: random.below(2), max_size: 2, resource: member } },
      random.pick([['current_size'], ['outputs_list', word('id')]]),
    ],
    [
      {
        type: 'OS::Heat::ResourceChain',
        properties: { resources: [member.type], resource_properties: member.properties },
      },
      ['refs'],
    ],
  ]);
  const user = { type: 'OS::Heat::Value', properties: { value: { get_attr: ['part', ...attribute] } } };
  const environment = {
    ...(registry && { [word('resource_registry')]: registry }),
    ...random.maybe(0.2, { parameter_defaults: random.pick<Data>([{ label: 'shared' }, { size: 9 }, { unused: 1 }]) }),
    ...random.maybe(slips, { parameters: { gone: 1 } }),
  };
  return {
    template: hot('2018-08-31', {
      resources: { net: { type: 'OS::Neutron::Net' }, part, ...random.maybe(0.6, { user }) },
    }),
    files: { [path]: child },
    environment: Object.keys(environment).length > 0 ? environment : undefined,
  };
};
