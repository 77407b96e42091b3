import {
  type Diagnostic,
  type FixSummary,
  fixAll,
  type Plan,
  type Project,
  planFix,
  type TextEdit,
} from '../core/index.ts';
import { commit } from './history.ts';
import { ask, getState, notify } from './state.ts';
import { type Change, textOf } from './work.ts';

/** Computes edits from the project as it is at the moment of asking, never from a report. */
export type Planner = (project: Project) => Plan;

/** Plans and applies in one turn, as one undo step. A refusal is shown and changes nothing. */
export function dispatch(label: string, planner: Planner, also: readonly Change[] = []): boolean {
  const { project } = getState().work;
  const plan = planner(project);
  if (!plan.ok) {
    notify('problem', plan.reason);
    return false;
  }
  commit(label, [...changesOf(project, plan.edits), ...also]);
  return true;
}

type Review = { title: string; detail?: string; action: string; danger?: boolean; label: string };

/** Shows the diff of a plan, and applies it only if the user agrees. */
export function review({ label, ...wording }: Review, planner: Planner, also: readonly Change[] = []): void {
  const { project } = getState().work;
  const plan = planner(project);
  if (!plan.ok) {
    notify('problem', plan.reason);
    return;
  }
  const run = () => dispatch(label, (now) => (now === project ? plan : planner(now)), also);
  ask({ kind: 'review', ...wording, project, plan, run });
}

export function reviewFix({ key, message }: Pick<Diagnostic, 'key' | 'message'>, fix: FixSummary): void {
  const detail =
    fix.safety === 'safe' ? message : `${message}\nThis fix makes a choice, so check that it is the one you mean.`;
  review({ title: fix.title, detail, action: 'Apply fix', label: 'fix' }, (project) => planFix(project, key, fix.id));
}

export function reviewSafeFixes(): void {
  const detail = 'Each of these keeps the meaning of the template, or restores the only possible one.';
  review({ title: 'Apply all safe fixes', detail, action: 'Apply fixes', label: 'fixes' }, (project) => {
    const { edits } = fixAll(project, {});
    return edits.length ? { ok: true, edits } : { ok: false, reason: 'No safe fix is left to apply.' };
  });
}

export function changesOf(project: Project, edits: readonly TextEdit[]): Change[] {
  return [...new Set(edits.map(({ file }) => file))].flatMap((path): Change[] => {
    const change: Change = { kind: 'text', path, splices: edits.filter(({ file }) => file === path) };
    return textOf(project, path) === undefined ? [{ kind: 'file', path, content: { text: '' } }, change] : [change];
  });
}
