import './diff-view.css';
import { CircleHelp } from 'lucide-react';
import { useMemo } from 'react';
import { rowsOf } from './diff-rows.ts';

/** `guesses` are notes by line of the old text. */
type Change = { path: string; before?: string; after?: string; guesses?: ReadonlyMap<number, string> };

/** A diff longer than this is cut short, to keep the dialog quick. */
const MOST_ROWS = 4000;

const TONES: Record<string, string> = { '+': 'added', '-': 'removed', '⋯': 'gap' };

export function DiffView({ changes }: { changes: readonly Change[] }) {
  const files = useMemo(
    () =>
      changes.map(({ path, before = '', after = '', guesses = new Map() }) => ({
        path,
        notes: guesses,
        rows: rowsOf(before, after),
      })),
    [changes],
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
