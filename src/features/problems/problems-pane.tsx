import './problems.css';
import { CircleCheck, CornerDownRight, Wrench } from 'lucide-react';
import { useMemo, useState } from 'react';
import { type Diagnostic, LineIndex, type Place } from '../../core/index.ts';
import { plural } from '../../core/text/wording.ts';
import { reviewFix, reviewSafeFixes } from '../../store/editing.ts';
import { revealProblem, revealText } from '../../store/navigation.ts';
import { diagnostics, stacksWith } from '../../store/selectors.ts';
import { useStore } from '../../store/state.ts';
import { textOf } from '../../store/work.ts';
import { Button } from '../../ui/button.tsx';
import { SeverityIcon } from '../../ui/severity-icon.tsx';
import { baseName } from '../../ui/wording.ts';

const PAGE = 100;
const SEVERITIES = [
  ['error', 'error'],
  ['warning', 'warning'],
  ['info', 'note'],
] as const;

export function ProblemsPane() {
  const all = useStore(diagnostics);
  const project = useStore((state) => state.analysis?.project);
  const failure = useStore((state) => state.analysisFailure);
  const stackId = useStore((state) => state.stackId);
  const [muted, setMuted] = useState<readonly string[]>([]);
  const [limit, setLimit] = useState(PAGE);
  const [openKey, setOpenKey] = useState<string>();

  const where = useMemo(() => {
    const indexes = new Map<string, LineIndex>();
    return ({ file, range }: Place): string => {
      const index = indexes.get(file) ?? new LineIndex((project && textOf(project, file)) ?? '');
      indexes.set(file, index);
      return `${baseName(file)}:${index.position(range.start).line}`;
    };
  }, [project]);

  // Inside a nested stack, its own problems come first.
  const here = (diagnostic: Diagnostic): number =>
    Number(!stackId || stacksWith(diagnostic).some((stack) => `${stack}/`.startsWith(`${stackId}/`)));
  const listed = all.filter(({ severity }) => !muted.includes(severity)).sort((a, b) => here(b) - here(a));

  return (
    <section className="pane" aria-label="Problems">
      <div className="pane-bar problems-bar">
        <h2>Problems</h2>
        {SEVERITIES.map(([severity, noun]) => {
          const amount = all.filter((diagnostic) => diagnostic.severity === severity).length;
          const shown = !muted.includes(severity);
          const toggle = () => setMuted(shown ? [...muted, severity] : muted.filter((other) => other !== severity));
          return (
            amount > 0 && (
              <Button
                key={severity}
                small
                tone="quiet"
                aria-pressed={shown}
                aria-label={plural(amount, noun)}
                title={`${shown ? 'Hide' : 'Show'} ${noun}s`}
                onClick={toggle}
              >
                <SeverityIcon severity={severity} /> {amount}
              </Button>
            )
          );
        })}
        <span className="spacer" />
        {all.filter(({ fixes }) => fixes[0]?.safety === 'safe').length > 1 && (
          <Button small icon={Wrench} onClick={reviewSafeFixes}>
            All safe fixes
          </Button>
        )}
      </div>
      <div className="pane-body">
        {failure && (
          <p className="empty severity-error" role="alert">
            The analysis keeps failing ({failure}), so what is shown may be out of date. It runs again with your next
            edit.
          </p>
        )}
        {project && !all.length && !failure && (
          <p className="empty">
            <CircleCheck className="good" aria-hidden /> No problems found
          </p>
        )}
        <ul>
          {listed.slice(0, limit).map((diagnostic) => (
            <Problem
              key={diagnostic.key}
              diagnostic={diagnostic}
              where={where}
              open={diagnostic.key === openKey}
              onOpen={() => setOpenKey(diagnostic.key)}
            />
          ))}
        </ul>
        {listed.length > limit && (
          <div className="empty">
            <Button onClick={() => setLimit(limit + 5 * PAGE)}>Show more ({listed.length - limit} left)</Button>
          </div>
        )}
      </div>
    </section>
  );
}

type ProblemProps = { diagnostic: Diagnostic; where(place: Place): string; open: boolean; onOpen(): void };

function Problem({ diagnostic, where, open, onOpen }: ProblemProps) {
  const { rule, severity, message, stack, related, fixes } = diagnostic;
  const reveal = (): void => {
    onOpen();
    revealProblem(diagnostic);
  };
  return (
    <li className="problem" data-rule={rule} data-open={open || undefined}>
      <button type="button" className="problem-main" onClick={reveal}>
        <SeverityIcon severity={severity} />
        <span>
          <span className="problem-message">{message}</span>
          <span className="problem-meta">
            {[where(diagnostic), stack && `in ${stack}`, rule].filter(Boolean).join(' · ')}
          </span>
        </span>
      </button>
      {(open ? fixes : fixes.slice(0, 1)).map((fix) => (
        <Button
          key={fix.id}
          small
          icon={Wrench}
          className="problem-fix"
          title={fix.title}
          aria-label={`Fix: ${fix.title}`}
          onClick={() => reviewFix(diagnostic, fix)}
        >
          <span className="clip">{fix.title}</span>
        </Button>
      ))}
      {open &&
        related.slice(0, 30).map((place) => (
          <button
            key={`${place.file}:${place.range.start}:${place.message}`}
            type="button"
            className="problem-related"
            onClick={() => revealText(place)}
          >
            <CornerDownRight aria-hidden />
            <span>
              {place.message} · {where(place)}
            </span>
          </button>
        ))}
    </li>
  );
}
