import { expect, test } from 'vitest';
import { Verbatim } from './content.ts';
import { DocumentEditor } from './document-editor.ts';
import { parseYaml } from './parse.ts';
import { nodeAt } from './tree.ts';

test.each(['a: 1\n', 'a: 1\nb:\n'])('edits below one missing map write it once in %j', (text) => {
  const editor = new DocumentEditor(parseYaml(text));
  editor.apply([
    { op: 'set', path: ['b', 'x'], value: 2 },
    { op: 'append', path: ['b', 'y'], value: 3 },
    { op: 'append', path: ['b', 'y'], value: 4 },
  ]);
  expect(editor.document.text).toBe('a: 1\nb:\n  x: 2\n  y:\n    - 3\n    - 4\n');
});

test('text with a repeated key can be copied', () => {
  const document = parseYaml('a:\n  x: 1\n  x: 2\n');
  const editor = new DocumentEditor(document);
  editor.apply([{ op: 'set', path: ['b'], value: new Verbatim(document, nodeAt(document.root, 'a')) }]);
  expect(editor.document.text).toBe('a:\n  x: 1\n  x: 2\nb:\n  x: 1\n  x: 2\n');
});

test.each([
  ['a:\n  x: 1\n  y: 2\n\nb: 3', [['a', 'y'], ['b']], 'a:\n  x: 1\n'],
  ['a: 1\nb: 3', [['b']], 'a: 1'],
])('the end of %j, which has no line break, can be removed', (text, paths, left) => {
  const editor = new DocumentEditor(parseYaml(text));
  editor.apply(paths.map((path) => ({ op: 'remove', path })));
  expect(editor.document.text).toBe(left);
});
