import type { Data } from '../../../src/core/index.ts';
import { type Generator, hot, NEW_VERSIONS, ODD_VALUES, OLD_VERSIONS } from './sample.ts';

/** Values near the edge of each constraint that needs no cloud. */
export const NEAR_MISSES: Readonly<Record<string, readonly string[]>> = {
  ip_addr: ['10.0.0.1', 'fd00::1', '::ffff:1.2.3.4', '10.0.0', '10.0.0.256', '010.0.0.1', '1::2::3', '10.0.0.1/8'],
  net_cidr: ['10.0.0.0/24', '10.0.0.5/24', 'fd00::/64', '10.0.0.0', '10.0.0.0/33', '10.0/8', '10.0.0.0/255.0.0.0'],
  ip_or_cidr: ['10.0.0.1', '10.0.0.0/8', '::/0', '::/129', '10.0.0.0/08', 'any'],
  mac_addr: ['fa:16:3e:00:00:0a', 'FA-16-3E-0-0-1', 'fa16.3e00.0001', 'fa163e000001', 'fa:16:3e:00:00'],
  dns_name: ['web', 'web.example.', 'Web', '-web', 'a..b', 'a_b', 'a.1.'],
  rel_dns_name: ['web', 'web.example', 'web.example.'],
  dns_domain: ['example.org.', 'example.org', '.'],
  iso_8601: ['2099-01-01', '2099-01-01T10:00:00Z', '2099', '209901', '2099-02-30', '2099-01-01 25:00', 'soon'],
  expiration: ['2099-01-01T00:00:00', '2001-01-01T00:00:00+02:00', 'never'],
  cron_expression: [
    '* * * * *',
    '*/5 1-3 l jan mon',
    '@daily',
    '0 0 * * fri#2',
    '60 * * * *',
    '* * * *',
    '5-1 * * * *',
  ],
  timezone: ['UTC', 'Europe/Paris', 'europe/paris', 'Europe/Nowhere', '+01:00'],
};

const CONSTRAINTS: Readonly<Record<string, readonly Data[]>> = {
  string: [
    { length: { min: 2, max: 4 } },
    { allowed_values: ['text', 7, true] },
    ...['[a-z]+', 'a|a,b', '(?i)TEXT', '\\d*\\Z', '(?P<n>.)(?P=n)?.{,3}', '[^]]+', '(', '*a'].map(
      (allowed_pattern) => ({
        allowed_pattern,
      }),
    ),
  ],
  number: [{ range: { min: 0, max: '10' } }, { allowed_values: [7, '1.5'] }, { modulo: { step: 2, offset: 1 } }],
  comma_delimited_list: [{ length: { min: 1 } }, { allowed_values: ['a', 'b', 1] }],
  json: [{ length: { max: 1 } }],
  boolean: [{ allowed_values: [true] }],
};

const BAD_CONSTRAINTS: readonly Data[] = [
  ...[{ range: {} }, { range: { min: 'x' } }, { range: [1, 2] }, { length: { min: 1.5 } }, { length: { least: 1 } }],
  ...[{ modulo: { step: 0, offset: 0 } }, { modulo: { step: 2, offset: 3 } }, { modulo: { step: 2 } }],
  ...[
    { allowed_values: 'a' },
    { allowed_pattern: 5 },
    { description: 'none' },
    { custom_constraint: 'made.up' },
    'range',
  ],
];

/** One parameter, with each type, constraint and source of a value. */
export const parametersSample: Generator = (random) => {
  const type = random.pick(['string', ...Object.keys(CONSTRAINTS)]);
  const custom = type === 'string' && random.chance(0.5) ? random.pick(Object.keys(NEAR_MISSES)) : undefined;
  const value = (): Data => random.pick((custom && NEAR_MISSES[custom]) || ODD_VALUES);
  const constraint = (): Data => {
    if (custom) return { custom_constraint: custom };
    if (random.chance(0.12)) return random.pick(BAD_CONSTRAINTS);
    return random.pick(random.chance(0.9) ? (CONSTRAINTS[type] ?? []) : Object.values(CONSTRAINTS).flat());
  };
  const given = value();
  const source = random.pick(['default', 'default', 'user', 'parameters', 'parameter_defaults']);
  const definition = {
    type: random.chance(0.03) ? random.pick(['integer', 'String', 'list']) : type,
    ...(source === 'default' ? { default: given } : random.maybe(0.3, { default: value() })),
    ...random.maybe(custom ? 1 : 0.6, { constraints: [constraint()] }),
    ...random.maybe(0.1, {
      [random.pick(['tags', 'hidden', 'label', 'immutable', 'required'])]: random.pick(ODD_VALUES),
    }),
  };
  const group = () => ({ label: 'Group', parameters: random.pick<Data>([['p'], ['p'], [], ['gone'], 'p', null]) });
  const inline = random.pick<object>([
    {},
    { MinLength: '2' },
    { MaxValue: 5 },
    { AllowedValues: ['7'] },
    { MinValue: 'x' },
  ]);
  const cfn = {
    Type: random.pick(['String', 'Number', 'CommaDelimitedList', 'Json', 'Boolean']),
    Default: given,
    ...inline,
  };
  return {
    template: random.chance(0.15)
      ? { HeatTemplateFormatVersion: '2012-12-12', Parameters: { p: cfn } }
      : hot(random.pick([...OLD_VERSIONS, ...NEW_VERSIONS]), {
          parameters: { p: definition },
          ...random.maybe(0.12, { parameter_groups: random.list(1, 2, group) }),
        }),
    parameters: source === 'user' ? { p: typeof given === 'string' ? given : JSON.stringify(given) } : undefined,
    environment: source.startsWith('parameter') ? { [source]: { p: given } } : undefined,
  };
};
