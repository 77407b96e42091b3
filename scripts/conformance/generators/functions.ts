import type { Data } from '../../../src/core/index.ts';
import { type Generator, hot, misspelt, NEW_VERSIONS, ODD_VALUES, OLD_VERSIONS } from './sample.ts';

type Shape = 'string' | 'list' | 'map';

/** Calls of every HOT function in every version, now and then with a wrong name, argument or result. */
export const functionsSample: Generator = (random) => {
  const slips = random.pick([0, 0.05, 0.15]);
  const version = random.pick(random.chance(0.65) ? ['2018-08-31', 'wallaby'] : [...OLD_VERSIONS, ...NEW_VERSIONS]);
  const call = (name: string, argument: Data): Data => {
    if (!random.chance(slips)) return { [name]: argument };
    return random.oneOf<Data>(
      () => ({ [misspelt(random, name)]: argument }),
      () => ({ [name]: random.pick(ODD_VALUES) }),
      () => ({ [name]: Array.isArray(argument) ? argument.slice(1) : [argument] }),
      () => ({ [name]: Array.isArray(argument) ? [...argument, 'extra'] : argument }),
    );
  };
  const value = (shape: Shape, depth: number): Data => {
    if (random.chance(slips)) return random.pick(ODD_VALUES);
    const [text, list, map] = (['string', 'list', 'map'] as const).map((inner) => () => value(inner, depth - 1));
    if (!text || !list || !map || depth === 0) return random.pick(LEAVES[shape]);
    const replace = random.pick(['str_replace', 'str_replace', 'str_replace_strict', 'str_replace_vstrict']);
    const calls: Record<Shape, (() => Data)[]> = {
      string: [
        () => call('list_join', [',', list(), ...random.list(0, 1, list)]),
        () => call(replace, { template: random.chance(0.8) ? 'a $x' : text(), params: { $x: text() } }),
        () => call('str_split', [',', text(), random.pick([0, '0', 5])]),
        () => call('digest', [random.pick(['sha256', 'md5', 'sha512', 'rot13']), text()]),
        () => call('make_url', { host: text(), port: random.pick([80, '80', 0]), query: map() }),
        () => call('get_param', random.pick([['table', 'a'], ['names', 0], ['table', 'gone'], 'OS::stack_name'])),
        () => call('get_file', 'script.sh'),
        () => call('if', [random.chance(0.5), text(), text()]),
        () => call('yaql', { expression: '$.data', data: random.pick(LEAVES.string) }),
        () => (random.chance(0.3) ? call('Fn::Select', [0, list()]) : text()),
        () => (random.chance(0.3) ? call('Fn::Join', ['-', list()]) : text()),
      ],
      list: [
        () => call('str_split', [',', text()]),
        () => call(random.pick(['list_concat', 'list_concat_unique']), [list(), list()]),
        () => call('filter', [['a'], list()]),
        () => call('repeat', { for_each: { '%x%': random.chance(0.8) ? list() : map() }, template: 'n-%x%' }),
        () => call('repeat', { for_each: { x: list(), y: list() }, template: 'x y', permutations: false }),
        () => [text(), text()],
      ],
      map: [
        () => call('map_merge', [map(), map()]),
        () => call('map_replace', [map(), { [random.pick(['keys', 'values'])]: { a: 'c' } }]),
        () => ({ a: text(), c: call('contains', [text(), list()]) }),
        () => call('get_attr', ['base']),
      ],
    };
    return random.oneOf(...calls[shape]);
  };
  const shape = random.pick(['string', 'string', 'list', 'map'] as const);
  const tested = value(shape, 1 + random.below(2));
  const key = { string: 'name', list: 'tags', map: 'value_specs' }[shape];
  const place = random.pick(['property', 'property', 'property', 'metadata', 'output']);
  const user: Record<string, Data> = { type: 'OS::Neutron::Net' };
  if (place === 'property') user.properties = { [key]: tested };
  if (place === 'metadata') user.metadata = { tested };
  const parameters = {
    word: { type: 'string', default: 'a,b' },
    names: { type: 'comma_delimited_list', default: 'a,b' },
    table: { type: 'json', default: { a: 'b' } },
  };
  const outputs = { out: { value: place === 'output' ? tested : 'done' } };
  return {
    template: hot(version, { parameters, resources: { base: { type: 'OS::Neutron::Net' }, user }, outputs }),
    files: { 'script.sh': 'echo $x\n' },
  };
};

const LEAVES: Record<Shape, Data[]> = {
  string: ['a', 'b,c', { get_param: 'word' }, { get_resource: 'base' }, { get_attr: ['base', 'name'] }],
  list: [['a', 'b'], ['c'], { get_param: 'names' }, { get_attr: ['base', 'subnets'] }],
  map: [{ a: 'b' }, { d: 'e' }, { get_param: 'table' }],
};
