import { Copy } from '../yaml/content.ts';
import { formatPath, ownValue } from '../yaml/data.ts';
import { type Operation, Refusal } from '../yaml/document-editor.ts';
import { commentsAbove } from '../yaml/entries.ts';
import { entriesOf, nodeAt } from '../yaml/tree.ts';
import { addResource } from './add-entity.ts';
import type { Draft } from './draft.ts';
import type { Intent } from './intent.ts';

/** The map is copied as it is and then reshaped in its new place, so that its comments come along. */
export function extractResource(draft: Draft, intent: Intent & { op: 'extract-resource' }): void {
  const { file, path, name, type, after, properties, keys: renames } = intent;
  const { document, dialect } = draft.template(file);
  const [source, holder, step] = [
    nodeAt(document.root, ...path),
    nodeAt(document.root, ...path.slice(0, -1)),
    path.at(-1),
  ];
  if (source?.kind !== 'map') throw new Refusal(`${formatPath(path)} is not a map.`);
  const comments =
    holder?.kind === 'list' && typeof step === 'number' ? commentsAbove(document.text, holder, step) : [];
  const target = [dialect.keys.resources, name, dialect.keys.properties];

  addResource(draft, { op: 'add-resource', file, name, type, ...(after !== undefined && { after }) }, comments);
  draft.apply(file, { op: 'set', path: target, value: new Copy(path) });
  draft.apply(
    file,
    ...Object.entries(properties).map(
      ([key, value]): Operation => ({ op: 'set', path: [...target, key], value, after: null }),
    ),
  );
  draft.apply(
    file,
    ...[...entriesOf(source).keys()].flatMap((key): Operation[] => {
      const to = ownValue(renames, key);
      if (to === undefined) return [];
      return [
        to === null ? { op: 'remove', path: [...target, key] } : { op: 'rename-key', path: [...target, key], to },
      ];
    }),
  );
  draft.apply(file, { op: 'remove', path, prune: 2, comments: 'all' });
}
