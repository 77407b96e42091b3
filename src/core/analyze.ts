import { loadAwsServices } from './catalog/aws/aws-catalog.ts';
import { checkProject } from './check.ts';
import { explainFailures } from './engine-errors/explain.ts';
import type { Explanation } from './engine-errors/explanation.ts';
import { configPaths } from './project/config.ts';
import { namedFiles } from './project/named-files.ts';
import type { Project } from './project/project.ts';
import { projectCatalog } from './project/project-catalog.ts';
import { Sources } from './project/sources.ts';
import { targetOf } from './project/target.ts';
import { withRepairs } from './repair/project-repairs.ts';
import { relocated } from './report/relocate.ts';
import type { Category, Diagnostic, MissingFile, Report } from './report/report.ts';
import { stackView } from './report/stack-view.ts';
import { ALL_RULES } from './rules/all-rules.ts';
import { exampleFiles } from './rules/example-project.ts';
import type { Catalog } from './template/catalog-types.ts';
import { baseName, isUrl } from './text/paths.ts';

/** Reads a project as its engine would, and reports its graphs and its faults. Bad input gives diagnostics. */
export function analyze(project: Project): Report {
  const { model, results, repaired } = checkProject(project);
  return {
    target: model.target,
    stacks: model.stacks.map((stack) => {
      const original = repaired.get(stack.template.file);
      return original ? relocated(stackView(model, stack), original) : stackView(model, stack);
    }),
    diagnostics: results.map(({ diagnostic }) => diagnostic),
    missingFiles: missingFiles(project, model.sources).map(({ namedAt: { file, range }, ...missing }) => ({
      ...missing,
      namedAt: { file, range: repaired.get(file)?.(range) ?? range },
    })),
  };
}

/** The diagnostics of `analyze`, without the cost of describing each stack. */
export function diagnose(project: Project): Diagnostic[] {
  return checkProject(project).results.map(({ diagnostic }) => diagnostic);
}

function missingFiles(project: Project, sources: Sources): MissingFile[] {
  const missing = new Map<string, MissingFile>();
  const names = new Set(sources.paths().map(baseName));
  for (const { path, kind, by, node, optional } of namedFiles(project, sources)) {
    if (optional && names.has(baseName(path))) continue;
    if (sources.text(path) !== undefined || missing.has(path)) continue;
    missing.set(path, { path, kind, url: isUrl(path), namedAt: { file: by, range: node.range } });
  }
  return [...missing.values()];
}

/** Local paths that the project names but does not hold, and where its config may be. Add those that exist and ask again, until none is new. */
export function wantedFiles(project: Project): string[] {
  const { sources } = withRepairs(project);
  const named = missingFiles(project, sources).flatMap(({ path, url }) => (url ? [] : [path]));
  return [...named, ...configPaths(project).filter((path) => sources.text(path) === undefined)];
}

/** Finds what an error of the engine, or a list of a stack's failures or events, points at in the project. */
export function explainEngineError(project: Project, text: string): Explanation {
  const { model, results, repaired } = checkProject(project);
  const explanation = explainFailures(
    model,
    results.map(({ diagnostic }) => diagnostic),
    text,
  );
  return {
    ...explanation,
    suspects: explanation.suspects.map((one) => ({ ...one, range: repaired.get(one.file)?.(one.range) ?? one.range })),
  };
}

/**
 * Loads the AWS services that a project mentions, and those of `types`. It loads nothing for a project that runs on Heat.
 * Without it an analysis still draws AWS resources and finds their cycles and races, but leaves their properties unchecked.
 */
export async function loadCatalog(project: Project, types: readonly string[] = []): Promise<void> {
  const entry = project.files.find(({ path }) => path === project.entry)?.text ?? '';
  if (/heat_template_version|\bOS::/.test(entry) && project.target !== 'aws') return;
  const sources = new Sources(project.files);
  const damaged = !sources.document(project.entry).readable && entry.includes('AWS::');
  if (damaged || targetOf(project, sources) === 'aws')
    await loadAwsServices([...project.files.map(({ text }) => text), ...types]);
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
