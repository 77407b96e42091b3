import { createTwoFilesPatch } from 'diff';
import type { Project } from '../project/project.ts';
import type { Diagnostic } from '../report/report.ts';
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
