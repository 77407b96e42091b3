import { buildModel } from './project/build-model.ts';
import type { Model } from './project/model.ts';
import type { Project } from './project/project.ts';
import { Sources } from './project/sources.ts';
import { withRepairs } from './repair/project-repairs.ts';
import { ALL_RULES } from './rules/all-rules.ts';
import { type Result, runRules } from './rules/run-rules.ts';
import { damagedText, damageFinding } from './rules/syntax/damaged-text.ts';
import { originalRange } from './text/offsets.ts';
import type { Range } from './text/range.ts';

export type Checked = {
  /** Of the project with its damaged files repaired. */
  model: Model;
  /** In the offsets of the files as they are. */
  results: Result[];
  /** For each repaired file, what takes a range of the model to the file as it is. */
  repaired: ReadonlyMap<string, (range: Range) => Range>;
};

/** Runs every rule. A damaged file is read as its repair would leave it, so that its other faults show at once. */
export function checkProject(project: Project): Checked {
  const { sources, repairs } = withRepairs(project);
  const model = buildModel(project, sources);
  const results = runRules(model, ALL_RULES);
  const repaired = new Map(
    [...repairs].map(([file, { splices }]) => [file, (range: Range) => originalRange(splices, range)]),
  );
  if (repairs.size === 0) return { model, results, repaired };

  for (const result of results) {
    const { diagnostic } = result;
    for (const place of [diagnostic, ...diagnostic.related])
      place.range = repaired.get(place.file)?.(place.range) ?? place.range;
    // A fix is planned on the text as it is, so the repair has to come first.
    result.fixes = result.fixes.filter(({ intents }) => !intents.some(({ file }) => repairs.has(file)));
    diagnostic.fixes = diagnostic.fixes.filter(({ id }) => result.fixes.some((fix) => fix.id === id));
  }
  const written = new Sources(project.files);
  const findings = [...repairs].map(([file, repair]) => ({
    ...damageFinding(file, written.document(file), repair),
    stack: model.stacks.find(({ template }) => template.file === file)?.id ?? '',
  }));
  return { model, repaired, results: [...runRules(model, [{ ...damagedText, check: () => findings }]), ...results] };
}
