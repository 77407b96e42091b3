import { type Arrangement, EMPTY_ARRANGEMENT, nodeSizeFor, type Point } from '../layout/geometry.ts';
import { type Picture, resourceId } from '../layout/picture.ts';
import { gridPositions, type Memory, remember, settle } from '../layout/settle.ts';
import { requestLayout, warmLayout } from '../worker/layouter.ts';
import { commit, onChange } from './history.ts';
import { arrangementKey, currentArrangement, currentLens, currentPicture, currentStack } from './selectors.ts';
import { getState, notify, type State, setState, useStore } from './state.ts';
import { withArrangement } from './work.ts';

/** More new nodes than this at once, if they are most of the picture, mean that the text was replaced. */
const FEW = 3;
/** Finding a place for each of this many takes longer than a new layout, and gives a worse picture. */
const CROWD = 60;

const memories = new Map<string, Memory>();
const pinned = new Set<string>();
const pending = new Set<string>();
let landing: Point | undefined;

/** Keeps a place for every node on show. A full layout runs on first sight and on request, never while typing. */
export function startArranging(): void {
  warmLayout();
  onChange(({ change }) => {
    if (change.kind === 'move') for (const id of change.positions.keys()) pinned.add(id);
  });
  useStore.subscribe((state, previous) => {
    if (state.session !== previous.session) memories.clear();
    // What is asked for by name must be on show.
    const wanted = state.canvasFocus !== previous.canvasFocus && currentLens(state) && state.canvasFocus?.ids;
    if (wanted && isLeftOut(state, wanted)) {
      setState({ view: { ...state.view, lens: undefined } });
      return;
    }
    const travelled = state.redo !== previous.redo && state.work.arrangements !== previous.work.arrangements;
    if (
      travelled ||
      state.stacks !== previous.stacks ||
      state.stackId !== previous.stackId ||
      state.view !== previous.view
    ) {
      arrange();
    }
  });
}

function isLeftOut(state: State, ids: readonly string[]): boolean {
  const shown = new Set(currentPicture(state).nodes.map(({ id }) => id));
  const all = new Set(currentStack(state)?.resources.map(({ name }) => resourceId(name)));
  return ids.some((id) => all.has(id) && !shown.has(id));
}

/** With no direction, it takes the one that shows the stack largest. */
export async function tidy(direction?: Arrangement['direction']): Promise<void> {
  setState({ mode: 'graph' });
  await layOutAfresh((key, arrangement) => commit('tidy', [{ kind: 'arrangement', key, arrangement }]), direction);
}

/** Nodes that the latest edit adds without a place of their own land round this point. */
export function landAt(at: Point): void {
  landing = at;
}

/** Turns parameters or outputs on and moves nothing, so that one can be dropped at a chosen place. */
export function showInPlace(option: 'parameters' | 'outputs'): void {
  const state = getState();
  const arrangement = currentArrangement(state);
  if (state.view[option]) return;
  const next = { ...state, view: { ...state.view, [option]: true } };
  if (arrangement) {
    const memory = remember(currentPicture(state));
    const { positions } = settle(currentPicture(next), arrangement, memory, pinned);
    place(arrangementKey(next), { ...arrangement, positions });
  }
  setState({ view: next.view });
}

export function moveNodes(positions: ReadonlyMap<string, Point>, run?: string): void {
  commit('move', [{ kind: 'move', key: arrangementKey(getState()), positions }], run);
}

function arrange(): void {
  const state = getState();
  if (!currentStack(state)) return;
  const key = arrangementKey(state);
  const picture = currentPicture(state);
  const arrangement = currentArrangement(state) ?? EMPTY_ARRANGEMENT;
  const newcomers = picture.nodes.map(({ id }) => id).filter((id) => !arrangement.positions.has(id));
  const fresh = newcomers.length;
  const target = landing;
  if (state.analysis?.project === state.work.project) landing = undefined;
  if (
    fresh &&
    !target &&
    (!arrangement.positions.size || fresh > CROWD || (fresh > FEW && fresh * 2 > picture.nodes.length))
  ) {
    void layOutAfresh(place);
    return;
  }
  const { positions, memory } = settle(picture, arrangement, memories.get(key) ?? remember(picture), pinned, target);
  memories.set(key, memory);
  if (state.analysis?.project === state.work.project) pinned.clear();
  if ([...positions].some(([id, at]) => arrangement.positions.get(id) !== at))
    place(key, { ...arrangement, positions });
  // What a fix adds is brought into view. What is typed is not, as the picture must hold still.
  if (fresh && state.undo.at(-1)?.label !== 'typing') setState({ canvasFocus: { ids: newcomers } });
}

function place(key: string, arrangement: Arrangement): void {
  setState(({ work }) => ({ work: withArrangement(work, key, arrangement) }));
}

async function layOutAfresh(keep: typeof place, direction?: Arrangement['direction']): Promise<void> {
  const state = getState();
  const [key, picture] = [arrangementKey(state), currentPicture(state)];
  const job = `${state.session}:${key}`;
  if (pending.has(job)) return;
  pending.add(job);
  setState({ layingOut: true });
  const arrangement = await requestLayout(picture, state.canvasSize, direction).catch(() => inRows(picture));
  pending.delete(job);
  setState({ layingOut: pending.size > 0 });
  if (getState().session !== state.session) return;
  // The picture was narrowed in another way while the layout ran.
  const stale = currentLens(getState()) !== currentLens(state) && arrangementKey(getState()) === key;
  if (stale) return arrange();
  memories.set(key, remember(picture));
  keep(key, arrangement);
  // The text may have moved on while the layout ran.
  arrange();
  if (arrangementKey(getState()) === key) setState({ canvasFocus: {} });
}

function inRows(picture: Picture): Arrangement {
  notify('problem', 'The automatic layout failed, so the resources stand in rows. Tidy tries again.');
  const nodeSize = nodeSizeFor(picture);
  return { ...EMPTY_ARRANGEMENT, nodeSize, positions: gridPositions(picture, nodeSize) };
}
