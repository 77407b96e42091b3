import type { Draft } from '../intents/draft.ts';
import { isTemplateName, relativePath, resolvePath } from '../text/paths.ts';
import type { Operation } from '../yaml/document-editor.ts';
import { forEachPair, pathOf, resolve, stringOf, type YamlDocument, type YamlNode } from '../yaml/tree.ts';

/** The strings by which a template names other files, each once. */
export function pathsIn(document: YamlDocument): YamlNode[] {
  const nodes = new Set<YamlNode>();
  forEachPair(document.root, ({ name, value }) => {
    const written = stringOf(value);
    if (written === undefined) return;
    if (name === 'get_file' || name === 'TemplateURL' || (/^[tT]ype$/.test(name) && isTemplateName(written)))
      nodes.add(resolve(value));
  });
  return [...nodes];
}

/** Rewrites each path of `file` that leads from the folder `from` to a file of the project, so that it does from `to`. */
export function rebasePaths(draft: Draft, file: string, from: string, to: string): void {
  const operations = pathsIn(draft.sources.document(file)).flatMap((node): Operation | [] => {
    const written = stringOf(node) ?? '';
    const path = resolvePath(from, written);
    return draft.sources.text(path) === undefined || resolvePath(to, written) === path
      ? []
      : { op: 'set', path: pathOf(node), value: relativePath(to, path), shared: true };
  });
  draft.apply(file, ...operations);
}
