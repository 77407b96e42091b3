import { heatCatalog } from '../../../src/core/catalog/heat-catalog.ts';
import type { Data, PropertySchema } from '../../../src/core/index.ts';
import { NEAR_MISSES } from './parameters.ts';
import type { Random } from './random.ts';
import { type Generator, hot, misspelt, ODD_VALUES } from './sample.ts';

/** The oracle is Heat 19, and cannot judge what later releases add or allow. */
const TYPES = heatCatalog.names().filter((name) => !heatCatalog.get(name)?.newer);
const LATER_VALUES: readonly Data[] = ['CAA', 'CERT', 'NAPTR', 'security_group', 'address_scope', 'subnetpool', 'sata'];

const COMMON = ['OS::Nova::Server', 'OS::Cinder::Volume', 'OS::Neutron::Subnet', 'OS::Neutron::Port'];

/** One resource of any type, with some of its properties: mostly right, so that the type's own checks are reached. */
export const propertiesSample: Generator = (random) => {
  const name = random.pick(random.chance(0.2) ? COMMON : TYPES);
  const type = heatCatalog.get(name);
  const habits = { slips: random.pick([0, 0, 0.08]), optional: random.pick([0.1, 0.3]) };
  const tested = {
    type: name,
    properties: mapFor(random, type?.properties, habits),
    ...random.maybe(type?.updatePolicy.size ? 0.5 : 0.02, {
      update_policy: mapFor(random, type?.updatePolicy, habits),
    }),
  };
  return { template: hot('2018-08-31', { resources: { other: { type: 'OS::Neutron::Net' }, tested } }) };
};

type Habits = { slips: number; optional: number };

function mapFor(random: Random, schemas: ReadonlyMap<string, PropertySchema> | undefined, habits: Habits): Data {
  const entries = [...(schemas ?? [])]
    .filter(([, { newer, required }]) => !newer && random.chance(required ? 1 - habits.slips : habits.optional))
    .map(([key, schema]) => [
      random.chance(habits.slips / 2) ? misspelt(random, key) : key,
      valueFor(random, schema, habits),
    ]);
  return Object.fromEntries(entries);
}

function valueFor(random: Random, schema: PropertySchema, habits: Habits): Data {
  if (random.chance(habits.slips * 2)) return random.pick(ODD_VALUES);
  if (random.chance(0.03)) return random.pick<Data>([null, { get_attr: ['other', 'show', 'field'] }]);
  if (schema.type === 'map') return schema.properties ? mapFor(random, schema.properties, habits) : { key: 'value' };
  const { item } = schema;
  if (schema.type === 'list' && item) return random.list(0, 2, () => valueFor(random, item, habits));
  const value = scalarFor(random, schema, habits);
  return schema.type === 'list' ? [value] : value;
}

function scalarFor(random: Random, { type, constraints }: PropertySchema, { slips }: Habits): Data {
  for (const rule of constraints) {
    if (rule.kind === 'allowed-values')
      return random.pick(rule.values.filter((value) => !LATER_VALUES.includes(value)));
    if (rule.kind === 'range') return (rule.min ?? 0) + random.below(3);
    const samples = rule.kind === 'custom' && NEAR_MISSES[rule.name];
    if (samples) return random.pick(slips ? samples : samples.slice(0, 1));
    if (rule.kind === 'custom' && random.chance(0.4)) return { get_resource: 'other' };
  }
  if (type === 'boolean') return random.pick([true, false, 'True']);
  return type === 'integer' || type === 'number' ? random.pick([0, 1, 5, '20']) : random.pick(['text', 'word']);
}
