import { structuredPatch } from 'diff';
import { CircleHelp } from 'lucide-react';
import { useMemo } from 'react';
import { applySplices, type Guess, LineIndex, type Project, type TextEdit } from '../../core/index.ts';
import { textOf } from '../../store/work.ts';

/** `source` is the old line that a row shows, or that an added row takes the place of. */
type Row = { key: string; sign: string; line?: number; source?: number; text: string };

type Props = { project: Project; edits: readonly TextEdit[]; guesses?: readonly Guess[] };

/** A diff longer than this is cut short, to keep the dialog quick. */
const MOST_ROWS = 4000;

const TONES: Record<string, string> = { '+': 'added', '-': 'removed', '⋯': 'gap' };

export function DiffView({ project, edits, guesses }: Props) {
  const files = useMemo(
    () =>
      [...new Set(edits.map(({ file }) => file))].map((path) => {
        const before = textOf(project, path) ?? '';
        const lines = new LineIndex(before);
        const own = guesses?.filter(({ file }) => file === path) ?? [];
        return {
          path,
          notes: new Map(own.map(({ range, message }) => [lines.position(range.start).line, message])),
          rows: rowsOf(
            before,
            applySplices(
              before,
              edits.filter(({ file }) => file === path),
            ),
          ),
        };
      }),
    [project, edits, guesses],
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <section className="diff" aria-label="Changes" tabIndex={0}>
      {files.map(({ path, rows, notes }) => (
        <div key={path} className="diff-file">
          <h3>
            {path}
            <span className="good">+{rows.filter(({ sign }) => sign === '+').length}</span>
            <span className="severity-error">−{rows.filter(({ sign }) => sign === '-').length}</span>
            {notes.size > 0 && (
              <span className="severity-warning">{notes.size === 1 ? '1 guess' : `${notes.size} guesses`}</span>
            )}
          </h3>
          {rows.slice(0, MOST_ROWS).map(({ key, sign, line, source, text }) => (
            <div key={key} className="diff-row" data-change={TONES[sign]}>
              <span className="diff-line">{line}</span>
              <span className="diff-sign">{sign}</span>
              {text}
              {sign !== '-' && source !== undefined && notes.has(source) && (
                <span className="diff-guess">
                  <CircleHelp aria-hidden /> Guess: {notes.get(source)}
                </span>
              )}
            </div>
          ))}
          {rows.length > MOST_ROWS && <p className="empty">{rows.length - MOST_ROWS} more lines are not shown.</p>}
        </div>
      ))}
    </section>
  );
}

function rowsOf(before: string, after: string): Row[] {
  const plain = (text: string): string => text.replace(/\r\n?/g, '\n');
  const [old, now] = [plain(before).split('\n'), plain(after).split('\n')];
  const reindented = old.length === now.length && old.every((line, at) => line.trim() === now[at]?.trim());
  // Where only indentation changes, each line is best seen beside itself.
  if (reindented && old.filter((line, at) => line !== now[at]).length > 12) {
    return now.map((text, at) => ({
      key: String(at),
      sign: text === old[at] ? ' ' : '+',
      line: at + 1,
      source: at + 1,
      text,
    }));
  }
  const { hunks } = structuredPatch('', '', plain(before), plain(after), '', '', { context: 3 });
  return hunks.flatMap((hunk, index) => {
    let [from, to] = [hunk.oldStart - 1, hunk.newStart - 1];
    const removed = new Map<string, number[]>();
    const rows = hunk.lines
      .filter((line) => !line.startsWith('\\'))
      .map((line): Row => {
        const sign = line.charAt(0);
        if (sign !== '+') from += 1;
        if (sign !== '-') to += 1;
        const text = line.slice(1);
        if (sign === '-') removed.set(text.trim(), [...(removed.get(text.trim()) ?? []), from]);
        const source = sign === '+' ? (removed.get(text.trim())?.shift() ?? (from === 0 ? 1 : undefined)) : from;
        return { key: `${from}:${to}`, sign, line: sign === '+' ? undefined : from, source, text };
      });
    return index ? [{ key: `gap${index}`, sign: '⋯', text: '' }, ...rows] : rows;
  });
}
