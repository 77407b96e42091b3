import { type Edge, type Node, Position } from '@xyflow/react';
import type { Severity, StackView } from '../../core/index.ts';
import { plural } from '../../core/text/wording.ts';
import { type EdgePath, freePath, routedPath } from '../../layout/edge-path.ts';
import { type Arrangement, type Box, routeKey, sizeOf } from '../../layout/geometry.ts';
import { framesOf, groupsIn } from '../../layout/grouped.ts';
import type { Group } from '../../layout/groups.ts';
import { groupId } from '../../layout/lens.ts';
import {
  type Link,
  linkId,
  nameOfId,
  type Picture,
  type PictureNode,
  resourceId,
  resourceNames,
} from '../../layout/picture.ts';
import type { Topology } from '../../layout/topology.ts';
import type { Relation } from '../../store/emphasis.ts';
import type { Ghost, Tally } from '../../store/findings.ts';
import { shortType } from '../../ui/wording.ts';

/** Only what a node shows. It holds no range, so typing elsewhere leaves the node as it is. */
export type NodeData = {
  kind: PictureNode['kind'];
  name: string;
  title: string;
  /** The type that picks the icon. */
  icon?: string;
  caption?: string;
  state?: 'missing' | 'unknown';
  disabled?: boolean;
  conditional?: boolean;
  nested?: boolean;
  cycle?: boolean;
  deadlock?: boolean;
  severity?: Severity;
  problems?: number;
  /** How many required properties it lacks. */
  todos?: number;
  /** In the topology view: it is a box, or lies in this one. */
  container?: boolean;
  home?: string;
  relation?: Relation;
  /** Of a frame: the ids of the nodes in it. */
  members?: readonly string[];
};
export type EdgeData = EdgePath & {
  name?: string;
  style: Link['style'] | 'ghost';
  label: string;
  cycle?: boolean;
  deadlock?: boolean;
  lit?: boolean;
  bundle?: boolean;
  /** For a ghost, the diagnostic whose fix makes it real. */
  diagnostic?: string;
};
export type FlowNode = Node<NodeData>;
export type FlowEdge = Edge<EdgeData> & { data: EdgeData };
export type Elements = { nodes: FlowNode[]; edges: FlowEdge[] };

export type Scene = {
  stack: StackView;
  picture: Picture;
  arrangement: Arrangement;
  topology?: Topology;
  tallies: ReadonlyMap<string, Tally>;
  ghosts: readonly Ghost[];
};

/** Finding a detour looks at every box, which a larger graph cannot afford. */
const MOST_OBSTACLES = 300;
/** Edges that may join the same two nodes as another keep apart from it. */
export const laneOf = (style: EdgeData['style']): number => (style === 'signal' ? 2.2 : style === 'ghost' ? -1.4 : 1);

export const boxOf = ({ position, width = 0, height = 0 }: FlowNode): Box => ({ ...position, width, height });

/** A path depends only on where things stand, so typing finds it here. */
const pathsByPlaces = new WeakMap<object, Map<string, EdgePath>>();

/** The picture as React Flow wants it, with nothing selected and nothing dragged. */
export function flowElements(scene: Scene): Elements {
  const { stack, picture, arrangement, topology, ghosts } = scene;
  const nodes = nodesOf(scene);
  const boxes = new Map(nodes.map((node) => [node.id, boxOf(node)]));
  const obstacles =
    nodes.length <= MOST_OBSTACLES ? nodes.flatMap(({ id, data }) => (!data.container && boxes.get(id)) || []) : [];
  const paths = pathsByPlaces.get(topology ?? arrangement) ?? new Map<string, EdgePath>();
  pathsByPlaces.set(topology ?? arrangement, paths);

  const edges: FlowEdge[] = [];
  const add = (
    id: string,
    source: string,
    target: string,
    data: Omit<EdgeData, keyof EdgePath>,
    rest: Partial<Edge>,
  ) => {
    const [from, to] = [boxes.get(source), boxes.get(target)];
    if (!from || !to) return;
    let path = paths.get(id);
    if (!path) {
      const route =
        topology || data.diagnostic ? undefined : arrangement.routes.get(routeKey(from, to, data.style === 'signal'));
      path = route ? routedPath(route) : freePath(from, to, arrangement.direction, obstacles, laneOf(data.style));
      paths.set(id, path);
    }
    // In a shared trunk, the edge that matters must lie on top.
    const zIndex = data.cycle || data.deadlock || data.diagnostic ? 0 : -1;
    edges.push({ id, type: 'link', source, target, zIndex, ...rest, data: { ...path, ...data } });
  };

  const locked = new Set(
    stack.signals.flatMap(({ deadlock: ring = [] }) =>
      ring.map((name, index) => linkId(resourceId(name), resourceId(ring[index + 1] ?? ring[0] ?? ''))),
    ),
  );
  for (const { id, from, to, style, edge, signal, bundle } of picture.links) {
    const [source, target] = [nameOfId(from), nameOfId(to)];
    if (
      topology &&
      (!(edge || signal) || (topology.homes.get(source)?.named.includes(target) && isWithin(topology, source, target)))
    )
      continue;
    const causes = new Set(edge?.causes.map((cause) => cause.reason ?? cause.label));
    const label = signal ? `${target} signals ${signal.handle}` : (bundle?.reason ?? [...causes].join('\n'));
    const deadlock = signal ? !!signal.deadlock : locked.has(id);
    const loop = edge?.inCycle ? ', in a cycle' : deadlock ? ', in a deadlock' : '';
    const name = edge || signal ? `${source}->${target}` : undefined;
    // Wires that cannot be led round the boxes would bury them, so a large topology shows only those of the selection.
    const wiring =
      style === 'reference' && obstacles.length > 0 && topology?.wired.has(source) && topology.wired.has(target);
    add(
      id,
      from,
      to,
      { name, style, label, cycle: edge?.inCycle, deadlock, bundle: bundle !== undefined },
      {
        focusable: name !== undefined,
        hidden: topology && !wiring && !loop,
        ariaLabel: `${source} ${signal ? 'waits for a signal from' : 'needs'} ${target}${loop}. ${label}`,
      },
    );
  }
  for (const { from, to, key, message } of ghosts) {
    const [source, target] = [resourceId(from), resourceId(to)];
    const data = { name: `${from}->${to}`, style: 'ghost', label: message, diagnostic: key } as const;
    const ariaLabel = `${from} should wait for ${to}`;
    add(`ghost:${linkId(source, target)}`, source, target, data, {
      focusable: false,
      selectable: false,
      ariaRole: 'group',
      ariaLabel,
    });
  }
  const frames = framesOf(topology ? [] : groupsIn(picture, arrangement), boxes).map(
    ({ group, x, y, width, height }): FlowNode => ({
      id: `frame:${groupId(group)}`,
      type: 'frame',
      position: { x, y },
      data: { kind: 'group', name: group.name, title: group.name, members: group.members, container: true },
      width,
      height,
      measured: { width, height },
      zIndex: -3,
      draggable: false,
      selectable: false,
      focusable: false,
    }),
  );
  return { nodes: [...frames, ...nodes], edges };
}

function isWithin({ homes }: Topology, name: string, box: string): boolean {
  const home = homes.get(name)?.box;
  return home !== undefined && (home === box || homes.get(home)?.box === box);
}

const measured = new Map<number, Pick<FlowNode, 'measured' | 'handles'>>();

/** With these, React Flow draws edges without measuring the page first. Nodes of one size share them, and so compare quickly. */
function measurements(width: number, height: number) {
  const key = width * 1e6 + height;
  const known = measured.get(key) ?? {
    measured: { width, height },
    handles: [
      { type: 'source', position: Position.Right, x: width, y: height / 2 },
      { type: 'target', position: Position.Left, x: 0, y: height / 2 },
    ],
  };
  measured.set(key, known);
  return known;
}

function nodesOf({ stack, picture, arrangement, topology, tallies }: Scene): FlowNode[] {
  const members = new Set(stack.cycles.flat());
  const locked = new Set(stack.signals.flatMap(({ deadlock }) => deadlock ?? []));
  const placeOf = (node: PictureNode): Box | undefined => {
    if (topology) return node.kind === 'resource' ? topology.places.get(node.name) : undefined;
    const at = arrangement.positions.get(node.id);
    return at && { ...at, ...sizeOf(node, arrangement.nodeSize) };
  };
  return picture.nodes.flatMap((node): FlowNode | [] => {
    const box = placeOf(node);
    if (!box) return [];
    const { x, y, width, height } = box;
    const [container, home] = [topology?.containers.has(node.name), topology?.homes.get(node.name)?.box];
    const data =
      node.kind === 'group'
        ? foldedData(node.view, tallies)
        : dataOf(node, members.has(node.name), locked.has(node.name), tallies.get(node.name));
    return {
      id: node.id,
      type: 'card',
      position: { x, y },
      data: { ...data, container, home },
      ariaLabel: home === undefined ? data.title : `${data.title}, in ${home}`,
      ...(container && { draggable: false, zIndex: home === undefined ? -3 : -2, className: 'container' }),
      width,
      height,
      ...measurements(width, height),
    };
  });
}

/** A collapsed group answers for the problems inside it. */
function foldedData({ name, members }: Group, tallies: Scene['tallies']): NodeData {
  const inside = resourceNames(members).flatMap((member) => tallies.get(member) ?? []);
  const severity = (['error', 'warning', 'info'] as const).find((each) => inside.some((one) => one.severity === each));
  const problems = new Set(inside.flatMap((tally) => [...tally.own, ...tally.inside])).size;
  const caption = `and ${members.length - 1} more`;
  return {
    kind: 'group',
    name,
    title: `${name} ${caption}, collapsed`,
    icon: '::ResourceGroup',
    caption,
    nested: true,
    severity,
    problems,
  };
}

function dataOf(
  node: Exclude<PictureNode, { kind: 'group' }>,
  cycle: boolean,
  deadlock: boolean,
  tally: Tally | undefined,
): NodeData {
  const { kind, name } = node;
  if (kind === 'junction') return { kind, name, title: `A bundle of ${name} edges. ${node.view.reason}` };
  if (kind === 'parameter') return { kind, name, title: `Parameter ${name}` };
  if (kind === 'output') return { kind, name, title: `Output ${name}`, disabled: !node.view.enabled };

  const { view } = node;
  const state = view.kind === 'missing' || view.kind === 'unknown' ? view.kind : undefined;
  const problems = tally && tally.own.length + tally.inside.length;
  const todos = tally?.own.filter(({ rule }) => rule === 'missing-property').length;
  const held = view.members && `${view.members.count ?? 'n'} × ${view.members.types.map(shortType).join(', ')}`;
  const type = held ?? (shortType(view.type) || 'No type');
  const notes = [
    view.type,
    state === 'missing' && 'its file is missing',
    state === 'unknown' && 'unknown type',
    !view.enabled && 'disabled by its condition',
    cycle && 'in a cycle',
    deadlock && 'in a deadlock',
    problems && plural(problems, 'problem'),
    todos && `${plural(todos, 'required value')} to fill in`,
  ];
  return {
    kind,
    name,
    title: [name, ...notes].filter(Boolean).join(', '),
    icon: view.kind === 'built-in' ? view.resolvedType : state === 'unknown' ? '' : '.yaml',
    caption: !view.enabled
      ? `Off · ${type}`
      : state
        ? `${state === 'missing' ? 'Missing' : 'Unknown'} · ${type}`
        : type,
    state,
    disabled: !view.enabled,
    conditional: view.condition !== undefined,
    nested: view.nested.length > 0,
    cycle,
    deadlock,
    severity: tally?.severity,
    problems,
    todos,
  };
}
