import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSound, parseTolerantly } from './parse.ts';

const SAMPLES = [
  'a:\n  b: 1\n  c:\n  - x\n  - y: 2\n    z: [1, {p: q}]\n',
  's: |\n  one\n\n   two\nt: >-\n  x\n  y\n\nu: "a\n  b"\n',
  'a: &x\n  k: v\nb:\n  <<: *x\n  c: !Ref d\n  e: !Sub | # note\n    t\n',
  '{"a": [1, "b"],\n "c": {}}\n',
  'a:\r\n- - b\r\n  -\r\n- "c"\r\na: 2',
  '\ufeff---\na: [\n  b, # ]\n  d: e,\n  ]\nf: p\n  q\n',
];
const PIECES = [
  ...'ab1 \n\t:,[]{}"\'#|>?\\%@~é\u0085\u00a0\ufeff',
  ...[
    'k: ',
    '\n  ',
    '\r\n',
    '- ',
    '"x"',
    ' #c',
    '|+',
    '|2',
    '&x ',
    '*x',
    '!Ref ',
    '!!str ',
    '? ',
    '---',
    '...',
    '<<: ',
  ],
];

const described = (document) =>
  JSON.stringify(document, (key, value) => (key === 'parent' || key === 'entries' ? undefined : value));

test.each(SAMPLES)('the fast way reads %j', (text) => {
  expect(described(parseSound(text))).toBe(described(parseTolerantly(text)));
});

test.each(['a:\n- "x" b: 2\n', 'a: 1\n---\nb: 2', 'a: *gone', 'a: b\u0007', '{"a": 1,}'])(
  'the fast way leaves the fault in %j to the other',
  (text) => {
    expect(parseSound(text)).toBeUndefined();
    expect(parseTolerantly(text).problems).not.toEqual([]);
  },
);

test('whatever the fast way reads, it reads as the tolerant one does', () => {
  const slip = fc.tuple(fc.nat(), fc.constantFrom('', ...PIECES), fc.nat(2));
  const property = fc.property(fc.constantFrom(...SAMPLES), fc.array(slip, { maxLength: 3 }), (sample, slips) => {
    let text = sample;
    for (const [place, insert, length] of slips) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + insert + text.slice(at + length);
    }
    const sound = parseSound(text);
    fc.pre(sound !== undefined);
    expect(described(sound)).toBe(described(parseTolerantly(text)));
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
