// Measures one analysis in a process of its own, with the built library: probe.ts SHAPE SIZE prints its figures as JSON.
import { pathToFileURL } from 'node:url';
import { SHAPES } from './templates.ts';

const core: typeof import('../../src/core/index.ts') = await import(pathToFileURL('build/library/index.js').href);
// The parser's build that the library holds, so that the two differ only in what is done with the text.
const yaml: typeof import('yaml') = await import(pathToFileURL('node_modules/yaml/browser/index.js').href);

const [shape = 'stack', size = '1000'] = process.argv.slice(2);
const text = SHAPES[shape]?.(Number(size)) ?? '';
let serial = 0;
/** A new last line each time keeps the parse cache out of it. */
const fresh = (): string => `${text}# ${serial++}\n`;
const analyze = () => core.analyze({ files: [{ path: 'main.yaml', text: fresh() }], entry: 'main.yaml' });

function time(work: () => unknown): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

function heap(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
}

const rounds = Array.from({ length: Math.max(7, 25_000 / Number(size)) }, () => [
  time(analyze),
  time(() => yaml.parse(fresh())),
]);
const median = (column: number): number =>
  rounds.map((round) => round[column] ?? 0).sort((a, b) => a - b)[rounds.length >> 1] ?? 0;
core.analyze({ files: [], entry: '' });
const before = heap();
const report = analyze();
console.log(
  JSON.stringify({
    analysis: median(0),
    parse: median(1),
    bytes: heap() - before,
    resources: report.stacks[0]?.resources.length,
  }),
);
