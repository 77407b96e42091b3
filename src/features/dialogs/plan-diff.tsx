import { useMemo } from 'react';
import { applyEdits, changedFiles, LineIndex, type Plan, type Project } from '../../core/index.ts';
import { DiffView } from '../../ui/diff-view.tsx';

export function PlanDiff({ project, plan }: { project: Project; plan: Plan & { ok: true } }) {
  const changes = useMemo(
    () =>
      changedFiles(project, applyEdits(project, plan.edits)).map((change) => {
        const lines = new LineIndex(change.before ?? '');
        const own = plan.guesses?.filter(({ file }) => file === change.path);
        return {
          ...change,
          guesses: new Map(own?.map(({ range, message }) => [lines.position(range.start).line, message])),
        };
      }),
    [project, plan],
  );
  return <DiffView changes={changes} />;
}
