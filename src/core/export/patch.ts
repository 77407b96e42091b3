import { createTwoFilesPatch, diffLines } from 'diff';
import type { Project } from '../project/project.ts';
import type { Diagnostic } from '../report/report.ts';
import { applySplices } from '../text/edits.ts';
import { LineIndex } from '../text/lines.ts';
import { printable } from './printable.ts';

/** A side is undefined where the file does not exist. */
export type FileChange = { path: string; before: string | undefined; after: string | undefined };

const textsOf = ({ files }: Project): Map<string, string> => new Map(files.map(({ path, text }) => [path, text]));

export function changedFiles(before: Project, after: Project): FileChange[] {
  const [old, now] = [textsOf(before), textsOf(after)];
  return [...new Set([...now.keys(), ...old.keys()])]
    .map((path) => ({ path, before: old.get(path), after: now.get(path) }))
    .filter((change) => change.before !== change.after);
}

/** One line for each error and warning, as `file:line: severity: message [rule]`. */
export function problemNotes(project: Project, diagnostics: readonly Diagnostic[]): string[] {
  const texts = textsOf(project);
  const indexes = new Map<string, LineIndex>();
  return diagnostics
    .filter(({ severity }) => severity !== 'info')
    .map(({ file, range, severity, message, rule }) => {
      const lines = indexes.get(file) ?? new LineIndex(texts.get(file) ?? '');
      indexes.set(file, lines);
      return printable(`${file}:${lines.position(range.start).line}: ${severity}: ${message} [${rule}]`);
    });
}

/** A diff for `git apply` or `patch -p1`. Both skip the notes at its head. */
export function toPatch(changes: readonly FileChange[], notes: readonly string[]): string {
  const head = notes.length ? ['Problems that remain:', ...notes] : ['No error or warning remains.'];
  const patches = changes.map(({ path, before, after }) => {
    const name = (side: string, text?: string) => (text === undefined ? '/dev/null' : `${side}/${printable(path)}`);
    return createTwoFilesPatch(name('a', before), name('b', after), before ?? '', after ?? '', undefined, undefined, {
      context: 3,
    });
  });
  return `${head.map((line) => `# ${line}\n`).join('')}\n${patches.join('')}`;
}

/** Diffing unrelated texts takes quadratic time, and they would not merge anyway. */
const MOST_EDITS = 2000;

/** `base` with the changes of both sides, or undefined where they touch the same or neighbouring lines. */
export function mergeTexts(base: string, ...sides: [string, string]): string | undefined {
  const hunks: { start: number; end: number; insert: string }[] = [];
  for (const side of sides) {
    const parts = diffLines(base, side, { maxEditLength: MOST_EDITS });
    if (!parts) return undefined;
    let at = 0;
    let open: (typeof hunks)[number] | undefined;
    for (const { added, removed, value } of parts) {
      if (!added && !removed) open = undefined;
      else if (!open) {
        open = { start: at, end: at, insert: '' };
        hunks.push(open);
      }
      if (!added) at += value.length;
      if (open && added) open.insert += value;
      if (open) open.end = at;
    }
  }
  hunks.sort((a, b) => a.start - b.start);
  if (hunks.some(({ start }, index) => start <= (hunks[index - 1]?.end ?? -1))) return undefined;
  return applySplices(
    base,
    hunks.map(({ insert, ...range }) => ({ range, insert })),
  );
}
