import { Copy } from '../yaml/content.ts';
import { formatPath, ownValue } from '../yaml/data.ts';
import { type Operation, Refusal } from '../yaml/document-editor.ts';
import { commentsAbove } from '../yaml/entries.ts';
import { entriesOf, nodeAt } from '../yaml/tree.ts';
import type { Draft } from './draft.ts';
import type { Intent } from './intent.ts';
import { nameProblemIn } from './names.ts';

/** Each map is copied as it is and then reshaped in its new place, so that its comments come along. */
export function extractResources(
  draft: Draft,
  file: string,
  intents: readonly (Intent & { op: 'extract-resource' })[],
): void {
  const template = draft.template(file);
  const { root, text } = template.document;
  const { keys } = template.dialect;
  const stages = intents.map(({ path, name, type, after, properties, keys: renames }): Operation[][] => {
    const [source, holder, step] = [nodeAt(root, ...path), nodeAt(root, ...path.slice(0, -1)), path.at(-1)];
    if (source?.kind !== 'map') throw new Refusal(`${formatPath(path)} is not a map.`);
    const problem = nameProblemIn(template, 'resource', name);
    if (problem) throw new Refusal(problem);
    const comments = holder?.kind === 'list' && typeof step === 'number' ? commentsAbove(text, holder, step) : [];
    const target = [keys.resources, name, keys.properties];
    return [
      [{ op: 'set', path: [keys.resources, name], value: { [keys.type]: type }, after, comments }],
      [{ op: 'set', path: target, value: new Copy(path) }],
      Object.entries(properties).map(([key, value]) => ({ op: 'set', path: [...target, key], value, after: null })),
      [...entriesOf(source).keys()].flatMap((key): Operation | [] => {
        const [to, at] = [ownValue(renames, key), [...target, key]];
        return to === undefined ? [] : to === null ? { op: 'remove', path: at } : { op: 'rename-key', path: at, to };
      }),
      [{ op: 'remove', path, prune: 2, comments: 'all' }],
    ];
  });
  for (const stage of stages[0]?.keys() ?? []) draft.apply(file, ...stages.flatMap((own) => own[stage] ?? []));
}
