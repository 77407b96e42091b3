import { structuredPatch } from 'diff';
import { useMemo } from 'react';
import { applySplices, type Project, type TextEdit } from '../../core/index.ts';
import { textOf } from '../../store/work.ts';

type Row = { key: string; sign: string; line?: number; text: string };

const TONES: Record<string, string> = { '+': 'added', '-': 'removed', '⋯': 'gap' };

export function DiffView({ project, edits }: { project: Project; edits: readonly TextEdit[] }) {
  const files = useMemo(
    () =>
      [...new Set(edits.map(({ file }) => file))].map((path) => {
        const before = textOf(project, path) ?? '';
        return {
          path,
          rows: rowsOf(
            before,
            applySplices(
              before,
              edits.filter(({ file }) => file === path),
            ),
          ),
        };
      }),
    [project, edits],
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <section className="diff" aria-label="Changes" tabIndex={0}>
      {files.map(({ path, rows }) => (
        <div key={path} className="diff-file">
          <h3>
            {path}
            <span className="good">+{rows.filter(({ sign }) => sign === '+').length}</span>
            <span className="severity-error">−{rows.filter(({ sign }) => sign === '-').length}</span>
          </h3>
          {rows.map(({ key, sign, line, text }) => (
            <div key={key} className="diff-row" data-change={TONES[sign]}>
              <span className="diff-line">{line}</span>
              <span className="diff-sign">{sign}</span>
              {text}
            </div>
          ))}
        </div>
      ))}
    </section>
  );
}

function rowsOf(before: string, after: string): Row[] {
  const plain = (text: string): string => text.replace(/\r\n?/g, '\n');
  const { hunks } = structuredPatch('', '', plain(before), plain(after), '', '', { context: 3 });
  return hunks.flatMap((hunk, index) => {
    let [old, now] = [hunk.oldStart - 1, hunk.newStart - 1];
    const rows = hunk.lines
      .filter((line) => !line.startsWith('\\'))
      .map((line): Row => {
        const sign = line.charAt(0);
        if (sign !== '+') old += 1;
        if (sign !== '-') now += 1;
        return { key: `${old}:${now}`, sign, line: sign === '+' ? undefined : old, text: line.slice(1) };
      });
    return index ? [{ key: `gap${index}`, sign: '⋯', text: '' }, ...rows] : rows;
  });
}
