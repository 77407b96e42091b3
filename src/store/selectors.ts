import type { Diagnostic, MissingFile, ResourceView, Severity, StackView } from '../core/index.ts';
import type { Arrangement } from '../layout/geometry.ts';
import { type Lens, throughLens } from '../layout/lens.ts';
import { isLean, type Picture, pictureOf, type ViewOptions } from '../layout/picture.ts';
import type { State } from './state.ts';
import { textOf } from './work.ts';

const NONE: never[] = [];
const NO_PICTURE: Picture = { nodes: [], links: [] };
let drawn: { stack: StackView; view: ViewOptions; picture: Picture } | undefined;

export const currentStack = (state: State): StackView | undefined => state.stacks.get(state.stackId);
export const isBroken = (state: State): boolean => state.broken.has(state.stackId);
export const diagnostics = (state: State): readonly Diagnostic[] => state.analysis?.report.diagnostics ?? NONE;
export const missingFiles = (state: State): readonly MissingFile[] => state.analysis?.report.missingFiles ?? NONE;

export const currentLens = ({ view: { lens }, stackId }: State): Lens | undefined =>
  lens?.stack === stackId ? lens : undefined;

export function hidesImplied(state: State): boolean {
  const stack = currentStack(state);
  return stack !== undefined && isLean(stack, state.view);
}

export function currentPicture(state: State): Picture {
  const stack = currentStack(state);
  if (!stack) return NO_PICTURE;
  if (drawn?.stack !== stack || drawn.view !== state.view) {
    const [whole, lens] = [pictureOf(stack, state.view), currentLens(state)];
    drawn = { stack, view: state.view, picture: lens ? throughLens(whole, lens) : whole };
  }
  return drawn.picture;
}

/** Each choice of what to show has its own positions, so turning an option off brings the old picture back. */
export function arrangementKey(state: State): string {
  const narrowed = currentLens(state) ? 'n' : '';
  return `${Number(state.view.parameters)}${Number(state.view.outputs)}${narrowed}:${currentStack(state)?.file ?? ''}`;
}

export const currentArrangement = (state: State): Arrangement | undefined =>
  state.work.arrangements.get(arrangementKey(state));

/** Whether the report's ranges for a file still hold. */
export function isFresh({ analysis, work }: State, path: string): boolean {
  return analysis !== undefined && textOf(analysis.project, path) === textOf(work.project, path);
}

/** The stacks from the root down to the one on show. */
export function trailOf(stacks: State['stacks'], id: string): StackView[] {
  const stack = stacks.get(id);
  if (!stack) return [];
  return stack.parent ? [...trailOf(stacks, stack.parent.stack), stack] : [stack];
}

/** A file that is used twice has its faults in each use, and they are reported once. */
export const stacksWith = ({ stack, alsoIn }: Diagnostic): string[] => [stack, ...alsoIn];

/** An edge that a stack lacks, with the diagnostic that says so. */
export type Ghost = { from: string; to: string; key: string; message: string };

/** The fix that makes a missing edge real. A reference is better than a bare wait, and comes first where there is one. */
export const ghostFix = (fixes: Diagnostic['fixes']): string | undefined =>
  fixes.find(({ id }) => id === 'use-reference' || id === 'add-dependency')?.id;

export function ghostsIn(all: readonly Diagnostic[], id: string): Ghost[] {
  const ghosts = new Map<string, Ghost>();
  for (const { missingEdge, key, message, fixes, stack, alsoIn } of all) {
    const here = missingEdge?.stack === id || (missingEdge?.stack === stack && alsoIn.includes(id));
    if (!missingEdge || !here || !ghostFix(fixes)) continue;
    const { from, to } = missingEdge;
    ghosts.set(JSON.stringify([from, to]), { from, to, key, message });
  }
  return [...ghosts.values()];
}

export type Tally = { severity: Severity; own: Diagnostic[]; inside: Diagnostic[] };

/** The problems of each resource in a stack, and those in the stacks inside it. */
export function problemsByResource(
  all: readonly Diagnostic[],
  stacks: State['stacks'],
  id: string,
): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  // The list is sorted by severity, so a resource's first problem is its worst.
  const add = (name: string, where: 'own' | 'inside', diagnostic: Diagnostic): void => {
    const tally = tallies.get(name) ?? { severity: diagnostic.severity, own: [], inside: [] };
    tally[where].push(diagnostic);
    tallies.set(name, tally);
  };
  for (const diagnostic of all) {
    const homes = stacksWith(diagnostic);
    if (homes.includes(id)) for (const name of diagnostic.resources) add(name, 'own', diagnostic);
    const holders = homes.flatMap(
      (home) => trailOf(stacks, home).find(({ parent }) => parent?.stack === id)?.parent?.resource ?? [],
    );
    for (const name of new Set(holders)) add(name, 'inside', diagnostic);
  }
  return tallies;
}

/** The files that a resource names and the project lacks. */
export function filesWantedBy(resource: ResourceView, file: string, missing: readonly MissingFile[]): MissingFile[] {
  return missing.filter(
    ({ path, namedAt }) =>
      path === resource.resolvedType ||
      (namedAt.file === file && namedAt.range.start >= resource.range.start && namedAt.range.end <= resource.range.end),
  );
}
