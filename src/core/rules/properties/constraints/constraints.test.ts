import { expect, test } from 'vitest';
import { LOCAL_CONSTRAINTS } from './custom-constraints.ts';
import { matchesPattern } from './pattern.ts';
import { parsePattern } from './pattern-syntax.ts';
import { violationOf } from './violation.ts';

test.each<[string, string, boolean | undefined]>([
  ['[a-z]+', 'abc', true],
  ['[a-z]+', 'abc1', false],
  ['a|ab', 'ab', false],
  ['(a|ab)$', 'ab', true],
  ['a+?', 'aa', false],
  ['(?i)[^a]b', 'AB', false],
  ['(?i)yes', 'YES', true],
  ['(?P<q>[\'"]).{,3}(?P=q)\\Z', '"ab"', true],
  ['(?=.*\\d)(?!.*\\s).{4,}(?<!-)', 'abc1', true],
  ['[]a-]{3}\\.\\x41', ']a-.A', true],
  ['\\w+', 'été', true],
  ['(a*)*b', '', false],
  ['a{x}', 'a{x}', true],
  ['(a+)+b', 'a'.repeat(60), undefined],
  ['(?x) a', 'a', undefined],
])('%s on %j is %s', (pattern, text, expected) => {
  expect(matchesPattern(pattern, text)).toBe(expected);
});

test.each(['(', 'a)', '*a', 'a**', '[a', '[z-a]', '[\\w-.]', '\\p{L}', '(?<n>a)', 'a{2,1}', '\\2', 'a\\'])(
  'Python refuses %s',
  (pattern) => expect(parsePattern(pattern).invalid).toEqual(expect.any(String)),
);

test.each([
  ['ip_addr', ['10.0.0.1', '::', '::ffff:1.2.3.4'], ['', '10.0.0', '010.0.0.1', '1::2::3', '10.0.0.1/8']],
  ['net_cidr', ['10.0.0.5/24', '::/0'], ['10.0.0.0', '10.0.0.0/33', '10.0/8', '::/129']],
  ['mac_addr', ['fa:16:3e:0:0:a', 'fa16.3e00.0001'], ['fa:16:3e:00:00', 'fa:16-3e:00:00:01']],
  ['dns_domain', ['', 'example.org.'], ['example.org', 'Example.org.', 'a.1.']],
  ['expiration', ['2999-01-01T00:00:00Z'], ['2001-01-01', '2999-02-30']],
  ['cron_expression', ['*/5 1-3 l jan mon-sun', '@daily'], ['60 * * * *', '* * * *', '*/0 * * * *']],
  ['timezone', ['Europe/Paris'], ['Europe/Nowhere', '+01:00']],
])('%s', (name, good, bad) => {
  expect([...good, ...bad].filter((text) => LOCAL_CONSTRAINTS.get(name)?.accepts(text))).toEqual(good);
});

test('allowed values take the declared type, except for the items of a list', () => {
  const allowed = [{ kind: 'allowed-values', values: [4, true] }] as const;
  expect(violationOf('4', allowed)).toBeUndefined();
  expect(violationOf('True', allowed)).toBeUndefined();
  expect(violationOf(['4'], allowed)).toMatchObject({ culprit: '4' });
});
