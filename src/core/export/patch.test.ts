import { applyPatch, parsePatch } from 'diff';
import { expect, test } from 'vitest';
import { analyze } from '../index.ts';
import { exampleProject } from '../rules/example-project.ts';
import { changedFiles, mergeTexts, problemNotes, toPatch } from './patch.ts';

test('a patch takes each file from what was opened to what it is, under the problems that remain', () => {
  const net = (key: string) => `resources:\r\n  net: { type: OS::Neutron::Net, properties: { ${key}: x } }\r\n`;
  const before = exampleProject({ 'main.yaml': net('name'), 'same.sh': 'a', 'old.sh': 'b\n' });
  const after = exampleProject({ 'main.yaml': net('"a\\n--- b"'), 'same.sh': 'a', 'new.sh': 'c' });
  const changes = changedFiles(before, after);
  const patch = toPatch(changes, problemNotes(after, analyze(after).diagnostics));
  expect(patch).toMatch(/^# Problems that remain:\n# main\.yaml:3: error: .*\[unknown-property\]\n\n/);
  const parsed = parsePatch(patch);
  expect(parsed.map(({ newFileName }) => newFileName)).toEqual(['b/main.yaml', 'b/new.sh', '/dev/null']);
  expect(parsed.map((one, at) => applyPatch(changes[at]?.before ?? '', one))).toEqual(
    changes.map((change) => change.after ?? ''),
  );
});

test('two sides merge only where they change different places', () => {
  const base = 'a\r\nb\r\nc\r\nd\r\n';
  expect(mergeTexts(base, 'A\r\nb\r\nc\r\nd\r\n', 'a\r\nb\r\nd\r\ne')).toBe('A\r\nb\r\nd\r\ne');
  expect(mergeTexts(base, base.replace('b', 'x'), base.replace('b', 'y'))).toBeUndefined();
  expect(mergeTexts(base, `${base}x`, `${base}y`)).toBeUndefined();
});
