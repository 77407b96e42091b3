import { expect, test } from 'vitest';
import { DocumentEditor } from './document-editor.ts';
import { parseYaml } from './parse.ts';

test.each(['a: 1\n', 'a: 1\nb:\n'])('edits below one missing map write it once in %j', (text) => {
  const editor = new DocumentEditor(parseYaml(text));
  editor.apply([
    { op: 'set', path: ['b', 'x'], value: 2 },
    { op: 'append', path: ['b', 'y'], value: 3 },
    { op: 'append', path: ['b', 'y'], value: 4 },
  ]);
  expect(editor.document.text).toBe('a: 1\nb:\n  x: 2\n  y:\n    - 3\n    - 4\n');
});
