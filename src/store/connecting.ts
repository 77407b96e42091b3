import {
  applyEdits,
  fittingTypes,
  type Intent,
  isServer,
  plan,
  planFix,
  relativesOf,
  type StackView,
  type Way,
  waysToConnect,
} from '../core/index.ts';
import { listOf } from '../core/text/wording.ts';
import type { Point } from '../layout/geometry.ts';
import { resourceId } from '../layout/picture.ts';
import type { Home } from '../layout/topology.ts';
import { addItem } from './designing.ts';
import { dispatch, type Planner, review } from './editing.ts';
import { editableStack, loopClosedBy, planner } from './gestures.ts';
import { selectEdge } from './navigation.ts';
import { ghostFix } from './selectors.ts';
import { ask, getState, notify, type Offer, setState } from './state.ts';

/** More types than this are offered through a search. */
const MOST_IN_A_MENU = 8;

/** Shows a choice as a menu at a point of the window, or with no point as a list to type in. */
export function offer(title: string, offers: readonly Offer[], at?: Point): void {
  if (at) {
    setState({ popup: { title, offers, at } });
    return;
  }
  const items = offers.map(({ label, detail, warning }, index) => ({ id: String(index), label, detail, warning }));
  ask({ kind: 'pick', title, placeholder: 'Type to narrow the list', items, run: (id) => offers[Number(id)]?.run() });
}

/** Asks what a connection should mean, unless it can mean only one thing. */
export function connect(from: string, to: string, at?: Point): void {
  const stack = editableStack();
  if (!stack) return;
  const ways = waysToConnect(getState().work.project, stack.file, from, to);
  const offerOf = (way: Way): Offer => ({
    label: way.title,
    detail: way.detail,
    warning: way.closesLoop ? 'Closes a loop' : undefined,
    run: () => connectBy(stack, way),
  });
  const offers = [
    ...ways.filter(({ kind }) => kind !== 'dependency').map(offerOf),
    ...readinessOffers(stack, from, to),
    ...ways.filter(({ kind }) => kind === 'dependency').map(offerOf),
  ];
  if (offers.length === 0) notify('problem', `${from} already waits for ${to}, and nothing else can join them.`);
  else if (offers.length === 1 && ways[0]?.kind === 'dependency') offers[0]?.run();
  else offer(`Connect ${from} to ${to}`, offers, at);
}

function connectBy(stack: StackView, { edge: { from, to }, intents, closesLoop }: Way): void {
  const label = `connect ${from} to ${to}`;
  if (closesLoop) {
    const detail = `${loopClosedBy(stack, from, to) ?? ''}\nThe engine refuses a stack with a circular dependency.`;
    const wording = { title: 'This would close a loop', detail: detail.trim(), action: 'Connect anyway' };
    review({ ...wording, danger: true, label }, planner(...intents));
  } else if (dispatch(label, planner(...intents))) {
    selectEdge(from, to);
  }
}

/** The offer to start `waiter` only when `server` is ready, if that is a server and their order is still open. */
export function readinessOffers(stack: StackView, waiter: string, server: string): Offer[] {
  const { resources, file, signals } = stack;
  if (!resources.some((view) => view.name === server && isServer(view))) return [];
  const { needs, neededBy } = relativesOf(stack, waiter);
  if (neededBy.has(server) || signals.some(({ from, to }) => to === server && needs.has(from))) return [];
  const run = (): void => {
    if (!editableStack()) return;
    if (dispatch(`wait for ${server}`, planner({ file, op: 'wait-until-ready', waiter, server })))
      setState({ selection: [waiter, server].map(resourceId) });
  };
  const detail = `Adds a wait condition, which the boot script of ${server} signals`;
  return [{ label: `Start ${waiter} only when ${server} is ready`, detail, run }];
}

/** The keyboard's way to connect. */
export function askConnection(from: string): void {
  const stack = editableStack();
  if (!stack) return;
  const items = stack.resources
    .filter(({ name }) => name !== from)
    .map(({ name, type }) => ({ id: name, label: name, detail: type }));
  ask({
    kind: 'pick',
    title: `Connect ${from} to…`,
    placeholder: 'Name or type',
    items,
    run: (to) => connect(from, to),
  });
}

/** Offers the types that fit a resource. The one chosen lands at `place` on the canvas, connected. */
export function askNeighbour(from: string, place?: Point, at?: Point): void {
  const file = editableStack()?.file;
  if (file === undefined) return;
  const title = `Add to ${from}`;
  const offers = fittingTypes(getState().work.project, file, from).map(
    ({ type, detail }): Offer => ({ label: type, detail, type, run: () => addItem(type, place, from) }),
  );
  const more: Offer = { label: `All ${offers.length} types that fit…`, run: () => offer(title, offers) };
  if (offers.length === 0) notify('problem', `No type in the catalog has a property that fits ${from}.`);
  else offer(title, at && offers.length > MOST_IN_A_MENU ? [...offers.slice(0, MOST_IN_A_MENU), more] : offers, at);
}

/** Makes a ghost arrow real. */
export function addMissingEdge(diagnosticKey: string, from: string, to: string): void {
  const { fixes = [] } = getState().analysis?.report.diagnostics.find(({ key }) => key === diagnosticKey) ?? {};
  const add: Planner = (project) => planFix(project, diagnosticKey, ghostFix(fixes) ?? '');
  if (editableStack() && dispatch(`make ${from} wait for ${to}`, add)) selectEdge(from, to);
}

/** Puts resources on a network or subnet. Leaving another one takes references away, so that is shown first. */
export function moveInto(names: readonly string[], box: string, homes: ReadonlyMap<string, Home>): void {
  const file = editableStack()?.file;
  const movers = new Set(
    names.filter((name) => homes.get(name)?.box !== box).map((name) => homes.get(name)?.via ?? name),
  );
  if (file === undefined || movers.size === 0) return;
  const leaving = [...movers].flatMap((from) =>
    (homes.get(from)?.named ?? [])
      .filter((to) => to !== box && to !== homes.get(box)?.box)
      .map((to): Intent => ({ file, op: 'remove-edge', from, to })),
  );
  const move: Planner = (project) => {
    const intents = [...leaving];
    for (const from of [...movers].filter((name) => !homes.get(name)?.named.includes(box))) {
      const sofar = plan(project, intents);
      if (!sofar.ok) return sofar;
      const way = waysToConnect(applyEdits(project, sofar.edits), file, from, box).find(
        ({ kind, closesLoop }) => kind !== 'dependency' && !closesLoop,
      );
      if (!way) return { ok: false, reason: `${from} has no property that can name ${box}.` };
      intents.push(...way.intents);
    }
    return plan(project, intents);
  };
  const what = `${listOf(names)} into ${box}`;
  if (leaving.length > 0) review({ title: `Move ${what}?`, action: 'Move', label: `move ${what}` }, move);
  else dispatch(`move ${what}`, move);
}
