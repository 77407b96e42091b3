import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Budget, readZip, writeZip } from './archive.ts';

const bytes = new TextEncoder().encode('text');
const pathsIn = (zip: Uint8Array): string[] => readZip('a.zip', zip, new Budget()).map(({ path }) => path);

test.each(['../a', 'a/../../b', '/etc/a', 'C:\\a', '..\\a'])('the entry %s is refused', (name) => {
  expect(() => pathsIn(zipSync({ [name]: bytes }))).toThrow('points outside the project');
});

test('litter is left out, and paths are normalised', () => {
  expect(pathsIn(zipSync({ './a/b': bytes, 'c\\d': bytes, '__MACOSX/a': bytes, '.git/HEAD': bytes }))).toEqual([
    'a/b',
    'c/d',
  ]);
});

test('bytes that are no zip are refused', () => {
  expect(() => pathsIn(bytes)).toThrow('not a zip file');
});

test('files above the project keep their relative place inside the zip', () => {
  const zip = writeZip(['main.yaml', '../lib/a.yaml'].map((path) => ({ path, bytes })));
  expect(pathsIn(zip)).toEqual(['stack/main.yaml', 'lib/a.yaml']);
});
