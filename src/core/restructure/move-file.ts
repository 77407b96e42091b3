import { attempt } from '../intents/attempt.ts';
import { Draft } from '../intents/draft.ts';
import type { Plan } from '../intents/intent.ts';
import type { Project } from '../project/project.ts';
import { allMappings, readRegistry } from '../project/registry.ts';
import { folderOf, isUrl, relativePath, resolvePath } from '../text/paths.ts';
import { type Operation, Refusal } from '../yaml/document-editor.ts';
import { nodeAt, pathOf, resolve, stringOf, type YamlDocument, type YamlNode } from '../yaml/tree.ts';
import { pathsIn } from './written-paths.ts';

const NAMES_FILES = /heat_template_version|Resources|resource_registry/;

/** A string that names `path`. With a `base`, it counts from there instead of from its file's folder. */
type Naming = { node: YamlNode; path: string; base?: string };

/**
 * The edits that keep every path true when a file moves: in the files that name it, and in the file itself if it
 * changes folder. They are for the files under their present names, so make them before the move.
 */
export function planFileMove(project: Project, from: string, to: string): Plan {
  return attempt(() => {
    const draft = new Draft(project);
    for (const { path: file, text } of project.files) {
      if (!NAMES_FILES.test(text)) continue;
      const document = draft.sources.document(file);
      const home = folderOf(file === from ? to : file);
      const operations = new Map<YamlNode, Operation>();
      for (const naming of namingsIn(file, document)) {
        const [node, folder] = [resolve(naming.node), naming.base ?? home];
        const written = stringOf(node) ?? '';
        const wanted = naming.path === from ? to : naming.path;
        if (isUrl(naming.path) || resolvePath(folder, written) === wanted) continue;
        if (!document.readable)
          throw new Refusal(`${file} names ${naming.path} but has a syntax error. Mend that first.`);
        const relative = relativePath(folder, wanted);
        const value = written.startsWith('./') && !relative.startsWith('.') ? `./${relative}` : relative;
        operations.set(node, { op: 'set', path: pathOf(node), value, shared: true });
      }
      if (operations.size > 0) draft.apply(file, ...operations.values());
    }
    return { edits: draft.edits };
  });
}

function namingsIn(file: string, document: YamlDocument): Naming[] {
  const registry = nodeAt(document.root, 'resource_registry');
  if (registry) {
    return allMappings(readRegistry([{ file, document }]))
      .filter(({ target }) => !target.includes('::'))
      .map(({ target, pair }) => {
        const base = stringOf(nodeAt(pair.parent, 'base_url') ?? nodeAt(registry, 'base_url'));
        return { node: pair.value, path: target, base: base?.replace(/\/?$/, '/').replace(/^file:\/\//, '') };
      });
  }
  return pathsIn(document).map((node) => ({ node, path: resolvePath(folderOf(file), stringOf(node) ?? '') }));
}
