import { catalogOf, designDrop, type EntityKind, type Intent, type Project, plan } from '../core/index.ts';
import { NODE_HEIGHT, type Point } from '../layout/geometry.ts';
import { nodeId, resourceId } from '../layout/picture.ts';
import { dispatch } from './editing.ts';
import { editableStack, placing } from './gestures.ts';
import { currentArrangement, currentStack } from './selectors.ts';
import { getState, setState } from './state.ts';
import { loadTypes } from './target.ts';

/** Adds a palette item, with its first resource under the pointer, and shows its form. */
export function addItem(item: string, at?: Point, connectTo?: string): void {
  const { project } = getState().work;
  if (catalogOf(project).get(item)?.pending) loadTypes(project, [item]).then(() => addLoaded(item, at, connectTo));
  else addLoaded(item, at, connectTo);
}

function addLoaded(item: string, at?: Point, connectTo?: string): void {
  const file = editableStack()?.file;
  if (file === undefined) return;
  const { label, intents, created } = designDrop(getState().work.project, file, item, connectTo);
  const [first] = created;
  if (!first) return;
  const ids = created.flatMap(({ kind, name }) => (kind === 'resource' ? [resourceId(name)] : []));
  const id = entityId(first.kind, first.name);
  const placed = item.startsWith('pattern:') ? ids : [id];
  const places = placed.flatMap((each, row) => placing(each, at && { x: at.x, y: at.y + row * NODE_HEIGHT * 1.8 }));
  if (!dispatch(label, (project) => plan(project, intents), places)) return;
  setState(at || ids.length === 0 ? { selection: [id] } : { selection: [id], canvasFocus: { ids } });
}

/** The id under which an entity is selected. A condition has one too, though it is never drawn. */
export const entityId = (kind: EntityKind, name: string): string =>
  kind === 'condition' ? `condition:${name}` : nodeId(kind, name);

/** Makes a change that is worked out from the project as it is now. */
export function change(label: string, intentsFor: (project: Project) => readonly Intent[]): boolean {
  return dispatch(label, (project) => plan(project, intentsFor(project)));
}

/** Renames an entity and every reference to it. Its node keeps its place, and stays selected if it was. */
export function renameEntity(file: string, kind: EntityKind, name: string, to: string): boolean {
  const state = getState();
  const [old, id] = [entityId(kind, name), entityId(kind, to)];
  const shown = currentStack(state)?.file === file;
  const place = placing(id, shown ? currentArrangement(state)?.positions.get(old) : undefined);
  const done = dispatch(`rename ${name}`, (project) => plan(project, [{ file, op: 'rename', kind, name, to }]), place);
  if (done && shown) setState({ selection: state.selection.map((each) => (each === old ? id : each)) });
  return done;
}
