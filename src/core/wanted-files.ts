import { configPaths } from './project/config.ts';
import { namedFiles } from './project/named-files.ts';
import type { Project } from './project/project.ts';
import type { Sources } from './project/sources.ts';
import { withRepairs } from './repair/project-repairs.ts';
import type { MissingFile } from './report/report.ts';
import { baseName, isUrl } from './text/paths.ts';

export function missingFiles(project: Project, sources: Sources): MissingFile[] {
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
