// What the clients print of a running stack, made into a project that the new one can be compared with.
import { namedFiles } from '../project/named-files.ts';
import type { Project, SourceFile } from '../project/project.ts';
import { Sources } from '../project/sources.ts';
import { LIMITS } from '../text/limits.ts';
import { folderOf, isUrl, relativePath, resolvePath } from '../text/paths.ts';
import { parseYaml } from '../yaml/parse.ts';
import { entriesOf, nodeAt, stringOf, toData } from '../yaml/tree.ts';

/** The files in the output of `openstack stack file list`; undefined for any other text. */
export function readStackFiles(text: string): SourceFile[] | undefined {
  const { root, readable } = parseYaml(text);
  const entries = [...entriesOf(root).values()];
  const files = entries.flatMap(({ name, value }) => {
    const content = stringOf(value);
    return content === undefined ? [] : { path: resolvePath('', name), text: content };
  });
  return readable && root?.kind === 'map' && files.length === entries.length ? files : undefined;
}

/** `aws cloudformation get-template` wraps a template: JSON as data, and YAML as one string. */
export function unwrapped(project: Project): Project {
  const body = nodeAt(new Sources(project.files).document(project.entry).root, 'TemplateBody');
  if (!body) return project;
  const text = stringOf(body) ?? JSON.stringify(toData(body));
  return {
    ...project,
    target: project.target ?? 'aws',
    files: project.files.map((file) => (file.path === project.entry ? { ...file, text } : file)),
  };
}

/**
 * `openstack stack template show` names nested templates and scripts by where they lay on the machine that deployed
 * them, and holds none. A file at hand whose path ends the same way stands in for each; `assumed` lists those.
 */
export function withStandIns(before: Project, after: Project): { project: Project; assumed: string[] } {
  const twins = [before, after].flatMap(({ files, entry }) =>
    files
      .filter(({ path }) => path !== entry)
      .map((file) => ({ ...file, tail: relativePath(folderOf(entry), file.path).replace(/^(\.\.\/|\/)+/, '') })),
  );
  twins.sort((a, b) => b.tail.length - a.tail.length);
  const files = new Map(before.files.map((file) => [file.path, file]));
  const assumed = new Set<string>();
  // A stand-in may name further files.
  for (let depth = 0, size = 0; depth <= LIMITS.stackDepth && size < files.size; depth += 1) {
    size = files.size;
    for (const { path } of namedFiles(before, new Sources([...files.values()]))) {
      const twin =
        files.has(path) || isUrl(path) ? undefined : twins.find(({ tail }) => `/${path}`.endsWith(`/${tail}`));
      if (!twin) continue;
      files.set(path, { path, text: twin.text });
      assumed.add(twin.tail);
    }
  }
  return { project: { ...before, files: [...files.values()] }, assumed: [...assumed] };
}
