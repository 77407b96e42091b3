import type { Project, Report } from '../core/index.ts';
import { Analyzer } from '../worker/analyzer.ts';
import { getState, setState, useStore } from './state.ts';
import { loadTypes } from './target.ts';

/** Keeps the report in step with the project. */
export function startAnalysis(): void {
  const sessions = new WeakMap<Project, number>();
  let newest: Project | undefined;
  const analyzer = new Analyzer({
    report: (project, report) => {
      newest = project;
      const show = (): void => {
        if (project === newest && sessions.get(project) === getState().session) accept(project, report);
      };
      // The palette and the inspector read the catalog as they draw a report.
      if (report.target === 'aws') loadTypes(project).then(show);
      else show();
    },
    failure: (analysisFailure) => setState({ analysisFailure }),
  });
  useStore.subscribe(({ session, work: { project } }, previous) => {
    if (!session || project === previous.work.project) return;
    sessions.set(project, session);
    analyzer.request(project);
  });
}

function accept(project: Project, report: Report): void {
  const state = getState();
  const stacks = new Map(report.stacks.map((stack) => [stack.id, stack]));
  const broken = new Set(report.stacks.filter((stack) => !stack.readable).map((stack) => stack.id));
  // Parents come first, so a kept stack brings along the stacks inside it.
  const kept = new Set<string>();
  for (const old of state.stacks.values()) {
    const now = stacks.get(old.id);
    const unreadable = now && !now.readable && now.file === old.file && old.readable;
    const orphaned = !now && old.parent !== undefined && kept.has(old.parent.stack);
    if (!unreadable && !orphaned) continue;
    stacks.set(old.id, old);
    kept.add(old.id);
    broken.add(old.id);
  }
  let { stackId } = state;
  while (stackId && !stacks.has(stackId)) stackId = state.stacks.get(stackId)?.parent?.stack ?? '';
  setState({ analysis: { project, report }, analysisFailure: undefined, stacks, broken, stackId });
}
