import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const MODEL = ['core/text', 'core/yaml', 'core/template'];
const PROJECT = [...MODEL, 'core/dialects', 'core/catalog', 'core/project'];
const ENGINE = [...PROJECT, 'core/graph', 'core/signals', 'core/repair', 'core/intents', 'core/report'];
/** The page may reach core/text directly, which keeps the analysis out of its first load. */
const CORE = ['core/index.ts', 'core/text'];

/** What each folder of src/ may import, besides itself. A `*` stands for siblings that may not import each other. */
const MAY_IMPORT: Record<string, string[]> = {
  'core/text': [],
  'core/yaml': ['core/text'],
  'core/template': MODEL,
  'core/dialects/*': MODEL,
  'core/catalog': MODEL,
  'core/project': PROJECT,
  'core/graph': [...PROJECT, 'core/report/report.ts'],
  'core/signals': [...PROJECT, 'core/graph'],
  'core/intents': ENGINE,
  'core/report': ENGINE,
  'core/repair': PROJECT,
  'core/rules': [...ENGINE, 'core/repair'],
  'core/engine-errors': ENGINE,
  'core/convert': ENGINE,
  'core/update': ENGINE,
  'core/design': [...ENGINE, 'core/analyze.ts'],
  'core/restructure': [...ENGINE, 'core/design', 'core/analyze.ts'],
  'core/language': [...ENGINE, 'core/design'],
  'core/export': ENGINE,
  core: [],
  cli: [...CORE, '../package.json'],
  layout: [...CORE],
  worker: [...CORE, 'layout'],
  store: [...CORE, 'worker', 'layout'],
  'features/*': [...CORE, 'store', 'ui', 'layout'],
  ui: ['core/text'],
  app: [...CORE, 'layout', 'worker', 'store', 'features', 'ui'],
};

/** The folders that may import a library. */
const LIBRARIES: [RegExp, string[]][] = [
  [/^(js-)?yaml($|\/)/, ['core/yaml']],
  [/^node:/, ['cli']],
  [/^monaco-editor/, ['features/editor']],
  [/^@xyflow\//, ['features/canvas']],
  [/^(react|zustand)/, ['store', 'features', 'ui', 'app']],
];

const within = (path: string, folder: string): boolean => path === folder || path.startsWith(`${folder}/`);

function isAllowed(file: string, specifier: string): boolean {
  if (!specifier.startsWith('.')) {
    return LIBRARIES.every(
      ([name, folders]) => !name.test(specifier) || folders.some((folder) => within(file, folder)),
    );
  }
  const target = posix.join(posix.dirname(file), specifier);
  return (
    Object.entries(MAY_IMPORT)
      .map(([pattern, folders]) => [new RegExp(`^${pattern.replace('*', '[^/]+')}(?=/)`).exec(file)?.[0], ...folders])
      .find(([own]) => own)
      ?.some((folder) => within(target, folder ?? '')) ?? false
  );
}

test('imports point the way that the architecture says', () => {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /\.tsx?$/.test(file) && !/\.test\.tsx?$/.test(file));
  const imports = files.flatMap((file) =>
    [
      ...readFileSync(`src/${file}`, 'utf8').matchAll(
        /(?:^(?:import|export|\}).* from |^import |\bimport\()'([^']+)'/gm,
      ),
    ].map(([, specifier = '']) => ({ file, specifier })),
  );
  expect(imports).toContainEqual({ file: 'cli/main.ts', specifier: './program.ts' });
  expect(imports.filter(({ file, specifier }) => !isAllowed(file, specifier))).toEqual([]);
});

test.each([
  ['core/text/lines.ts', '../yaml/tree.ts'],
  ['core/dialects/hot/hot.ts', '../cfn/cfn.ts'],
  ['features/canvas/Canvas.tsx', '../editor/Editor.tsx'],
  ['core/index.ts', 'node:fs'],
])('%s may not import %s', (file, specifier) => {
  expect(isAllowed(file, specifier)).toBe(false);
});
