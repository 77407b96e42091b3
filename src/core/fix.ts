import { checkProject } from './check.ts';
import type { Plan } from './intents/intent.ts';
import { plan } from './intents/plan.ts';
import { applyEdits, type Project } from './project/project.ts';
import type { Diagnostic } from './report/report.ts';
import type { Fix } from './rules/rule.ts';
import type { Result } from './rules/run-rules.ts';
import { ALWAYS_SHOWN, silenceIntents } from './rules/silence.ts';
import { composeEdits, type TextEdit } from './text/edits.ts';

const GONE: Plan = { ok: false, reason: 'The text has changed, and that problem is no longer there.' };

const check = (project: Project): Result[] => checkProject(project).results;

/** Plans one fix of one diagnostic against the project as it is now. */
export function planFix(project: Project, diagnosticKey: string, fixId: string): Plan {
  const fix = check(project)
    .find(({ diagnostic }) => diagnostic.key === diagnosticKey)
    ?.fixes.find(({ id }) => id === fixId);
  return fix ? plan(project, fix.intents) : GONE;
}

/** Plans the comment, or the entry in the project's config, that silences one diagnostic. */
export function planSilence(project: Project, diagnosticKey: string): Plan {
  const { model, results, repaired } = checkProject(project);
  const found = results.find(({ diagnostic }) => diagnostic.key === diagnosticKey)?.diagnostic;
  if (found && (ALWAYS_SHOWN.includes(found.rule) || repaired.has(found.file)))
    return { ok: false, reason: 'This problem cannot be silenced while it keeps the file from being read.' };
  return found ? plan(project, silenceIntents(model, found)) : GONE;
}

export type FixOutcome = { edits: TextEdit[]; applied: { rule: string; title: string }[] };

const MOST_ROUNDS = 2000;

/**
 * Applies the safe fixes, and with `review` each problem's first choice too. Two fixes that are sound alone
 * can be unsound together, so the project is checked again after each one.
 */
export function fixAll(project: Project, { review = false }: { review?: boolean } = {}): FixOutcome {
  const original = new Map(project.files.map(({ path, text }) => [path, text]));
  const outcome: FixOutcome = { edits: [], applied: [] };
  const tried = new Set<string>();
  let current = project;
  let results = check(current);
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const next = nextFix(results, tried, review);
    if (!next) break;
    const { result, fix } = next;
    tried.add(attempt(result, fix));
    const planned = plan(current, fix.intents);
    if (!planned.ok || planned.edits.length === 0) continue;
    const changed = applyEdits(current, planned.edits);
    const after = check(changed);
    if (closesCycle(results, after, result)) continue;
    // Findings that read alike are told apart by number, so the next of them now has this one's key.
    if (countOf(after, result) < countOf(results, result)) tried.delete(attempt(result, fix));
    outcome.edits = composeEdits(original, outcome.edits, planned.edits);
    outcome.applied.push({ rule: result.diagnostic.rule, title: fix.title });
    [current, results] = [changed, after];
  }
  return outcome;
}

const attempt = ({ diagnostic }: Result, fix: Fix): string => `${diagnostic.key}|${fix.id}`;

function nextFix(
  results: readonly Result[],
  tried: ReadonlySet<string>,
  review: boolean,
): { result: Result; fix: Fix } | undefined {
  for (const safeOnly of review ? [true, false] : [true]) {
    for (const result of results.filter(({ diagnostic }) => isFixedInBulk(diagnostic))) {
      const fix = result.fixes.find((other) => !tried.has(attempt(result, other)));
      if (fix && (fix.safety === 'safe' || !safeOnly)) return { result, fix };
    }
  }
  return undefined;
}

/** Tidying, such as dropping an unused parameter, is done one finding at a time, by someone who wants it. */
export function isFixedInBulk({ severity, category }: Diagnostic): boolean {
  return severity !== 'info' || category === 'ordering' || category === 'signal';
}

function countOf(results: readonly Result[], { diagnostic: { rule, message } }: Result): number {
  return results.filter(({ diagnostic }) => diagnostic.rule === rule && diagnostic.message === message).length;
}

/** Mending syntax or a name may bring a cycle to light. A fix that adds an edge of its own must not close one. */
function closesCycle(before: readonly Result[], after: readonly Result[], fixed: Result): boolean {
  const members = (results: readonly Result[]): number =>
    results.reduce(
      (sum, { diagnostic }) => sum + (diagnostic.category === 'cycle' ? diagnostic.resources.length : 0),
      0,
    );
  return ['ordering', 'signal', 'cycle'].includes(fixed.diagnostic.category) && members(after) > members(before);
}
