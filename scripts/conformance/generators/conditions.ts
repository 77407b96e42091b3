import type { Data } from '../../../src/core/index.ts';
import { type Generator, hot, NEW_VERSIONS } from './sample.ts';

/** Resources, branches and outputs that conditions switch on and off, with values from every source. */
export const conditionsSample: Generator = (random) => {
  const conditions: Record<string, Data> = {};
  const operand = (): Data =>
    random.pick<Data>([{ get_param: 'mode' }, { get_param: 'size' }, { get_param: 'flag' }, 'prod', 1, '1', true]);
  const expression = (depth: number): Data =>
    random.oneOf<Data>(
      () => ({ equals: [operand(), operand()] }),
      () => ({ equals: [{ get_param: 'mode' }, 'prod'] }),
      () => ({ get_param: random.chance(0.95) ? 'flag' : 'mode' }),
      () => (random.chance(0.2) ? { contains: [operand(), { get_param: 'zones' }] } : random.chance(0.5)),
      () => (depth ? { not: use(depth - 1) } : true),
      () => (depth ? { [random.pick(['and', 'or'])]: random.list(2, 3, () => use(depth - 1)) } : false),
    );
  const use = (depth: number): Data => {
    if (random.chance(0.01)) return random.pick(['c2', 'nowhere']);
    const known = Object.keys(conditions);
    return known.length > 0 && random.chance(0.65) ? random.pick(known) : expression(depth);
  };
  for (const name of ['c0', 'c1', 'c2']) conditions[name] = expression(2);

  const names = random.list(2, 5, (index) => `r${index}`);
  const target = (before: number): string => `r${random.below(random.chance(0.95) && before ? before : names.length)}`;
  const value = (before: number, depth: number): Data => {
    if (before === 0) return 'first';
    if (depth && random.chance(0.6)) return { if: [use(1), value(before, depth - 1), value(before, depth - 1)] };
    return random.pick<Data>([
      'plain',
      'plain',
      { get_resource: target(before) },
      { get_attr: [target(before), 'value'] },
    ]);
  };
  const resources = names.map((name, index) => [
    name,
    {
      type: 'OS::Heat::Value',
      ...random.maybe(0.35, { condition: use(1) }),
      ...random.maybe(index ? 0.4 : 0, { depends_on: random.list(1, 2, () => target(index)) }),
      ...random.maybe(0.15, { metadata: { note: value(index, 1) } }),
      properties: { value: value(index, 2) },
    },
  ]);
  const parameters = {
    mode: { type: 'string', default: random.pick(['prod', 'test', 1]) },
    size: { type: 'number', default: random.pick([0, 1, '1']) },
    flag: { type: 'boolean', default: random.pick([true, false, 'yes', 'off']) },
    zones: { type: 'comma_delimited_list', default: random.pick<Data>(['prod,1', ['test'], '']) },
  };
  const outputs = { out: { value: value(names.length, 1), ...random.maybe(0.5, { condition: use(1) }) } };
  return {
    template: hot(random.pick(NEW_VERSIONS), {
      parameters,
      conditions,
      resources: Object.fromEntries(resources),
      outputs,
    }),
    parameters: { ...random.maybe(0.3, { mode: 'prod' }), ...random.maybe(0.3, { flag: random.pick(['t', 'False']) }) },
    environment: random.chance(0.3)
      ? { [random.pick(['parameters', 'parameter_defaults'])]: { mode: 'test' } }
      : undefined,
  };
};
