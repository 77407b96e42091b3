import { buildModel } from './project/build-model.ts';
import { namedFiles } from './project/named-files.ts';
import { isUrl } from './project/paths.ts';
import type { Project } from './project/project.ts';
import { projectCatalog } from './project/project-catalog.ts';
import { Sources } from './project/sources.ts';
import { targetOf } from './project/target.ts';
import type { Category, MissingFile, Report } from './report/report.ts';
import { stackView } from './report/stack-view.ts';
import { ALL_RULES } from './rules/all-rules.ts';
import { exampleFiles } from './rules/example-project.ts';
import { runRules } from './rules/run-rules.ts';
import type { Catalog } from './template/catalog-types.ts';

/** Reads a project as its engine would, and reports its graphs and its faults. Bad input gives diagnostics. */
export function analyze(project: Project): Report {
  const model = buildModel(project);
  return {
    target: model.target,
    stacks: model.stacks.map((stack) => stackView(model, stack)),
    diagnostics: runRules(model, ALL_RULES).map(({ diagnostic }) => diagnostic),
    missingFiles: missingFiles(project, model.sources),
  };
}

function missingFiles(project: Project, sources: Sources): MissingFile[] {
  const missing = new Map<string, MissingFile>();
  for (const { path, kind, by, node } of namedFiles(project, sources)) {
    if (sources.text(path) !== undefined || missing.has(path)) continue;
    missing.set(path, { path, kind, url: isUrl(path), namedAt: { file: by, range: node.range } });
  }
  return [...missing.values()];
}

/** Local paths that the project names but does not hold. Add those that exist and ask again, until none is new. */
export function wantedFiles(project: Project): string[] {
  return missingFiles(project, new Sources(project.files)).flatMap(({ path, url }) => (url ? [] : [path]));
}

export function catalogOf(project: Project): Catalog {
  const sources = new Sources(project.files);
  return projectCatalog(project, sources, targetOf(project, sources));
}

export type RuleDoc = {
  id: string;
  category: Category;
  title: string;
  why: string;
  /** The files of a project that draws the rule, and of the same project put right. */
  bad: Record<string, string>;
  good: Record<string, string>;
};

export function ruleDocs(): RuleDoc[] {
  return ALL_RULES.map(({ id, category, doc }) => ({
    id,
    category,
    ...doc,
    bad: exampleFiles(doc.bad),
    good: exampleFiles(doc.good),
  }));
}
