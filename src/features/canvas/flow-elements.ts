import { type Edge, type Node, Position } from '@xyflow/react';
import type { Severity, StackView } from '../../core/index.ts';
import { plural } from '../../core/text/wording.ts';
import { type EdgePath, freePath, routedPath } from '../../layout/edge-path.ts';
import { type Arrangement, type Box, type Point, routeKey, sizeOf } from '../../layout/geometry.ts';
import type { Link, Picture, PictureNode } from '../../layout/picture.ts';
import type { Tally } from '../../store/selectors.ts';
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
  severity?: Severity;
  problems?: number;
};
export type EdgeData = EdgePath & { name?: string; style: Link['style']; label: string; cycle: boolean; lit: boolean };
export type FlowNode = Node<NodeData>;
export type FlowEdge = Edge<EdgeData>;

export type Scene = {
  stack: StackView;
  picture: Picture;
  arrangement: Arrangement;
  /** Where the nodes under the pointer are, before the drag is committed. */
  dragged: ReadonlyMap<string, Point>;
  selection: ReadonlySet<string>;
  tallies: ReadonlyMap<string, Tally>;
};

/** Detours are found on each frame of a drag, which a larger graph cannot afford. */
const MOST_OBSTACLES = 300;

export function flowElements({ stack, picture, arrangement, dragged, selection, tallies }: Scene) {
  const members = new Set(stack.cycles.flat());
  const boxes = new Map<string, Box>();
  const nodes: FlowNode[] = [];
  for (const node of picture.nodes) {
    const position = dragged.get(node.id) ?? arrangement.positions.get(node.id);
    if (!position) continue;
    const size = sizeOf(node, arrangement.nodeSize);
    const data = dataOf(node, members.has(node.name), tallies.get(node.name));
    boxes.set(node.id, { ...position, ...size });
    nodes.push({
      id: node.id,
      type: 'card',
      position,
      data,
      selected: selection.has(node.id),
      ariaLabel: data.title,
      // With sizes and handles given, React Flow draws edges without measuring the page first.
      ...size,
      measured: size,
      handles: [
        { type: 'source', position: Position.Right, x: size.width, y: size.height / 2 },
        { type: 'target', position: Position.Left, x: 0, y: size.height / 2 },
      ],
    });
  }

  const obstacles = boxes.size <= MOST_OBSTACLES ? [...boxes.values()] : [];
  const edges: FlowEdge[] = [];
  for (const link of picture.links) {
    const [from, to] = [boxes.get(link.from), boxes.get(link.to)];
    if (!from || !to) continue;
    const route = arrangement.routes.get(routeKey(from, to));
    const { id, edge, style } = link;
    const label = edge
      ? [...new Set(edge.causes.map((cause) => cause.reason ?? cause.label))].join('\n')
      : (link.bundle?.reason ?? '');
    const [source, target] = [link.from, link.to].map((end) => end.slice(end.indexOf(':') + 1));
    const lit = selection.has(link.from) || selection.has(link.to);
    edges.push({
      id,
      type: 'link',
      source: link.from,
      target: link.to,
      selected: selection.has(id),
      focusable: edge !== undefined,
      // In a shared trunk, the edge that matters must lie on top.
      zIndex: lit || selection.has(id) || edge?.inCycle ? 0 : -1,
      ariaLabel: `${source} needs ${target}${edge?.inCycle ? ', in a cycle' : ''}. ${label}`,
      data: {
        ...(route ? routedPath(route) : freePath(from, to, arrangement.direction, obstacles)),
        name: edge && `${edge.from}->${edge.to}`,
        style,
        label,
        cycle: edge?.inCycle ?? false,
        lit,
      },
    });
  }
  return { nodes, edges };
}

function dataOf(node: PictureNode, cycle: boolean, tally: Tally | undefined): NodeData {
  const { kind, name } = node;
  if (kind === 'junction') return { kind, name, title: `A bundle of ${name} edges. ${node.view.reason}` };
  if (kind === 'parameter') return { kind, name, title: `Parameter ${name}` };
  if (kind === 'output') return { kind, name, title: `Output ${name}`, disabled: !node.view.enabled };

  const { view } = node;
  const state = view.kind === 'missing' || view.kind === 'unknown' ? view.kind : undefined;
  const problems = tally && tally.own.length + tally.inside.length;
  const held = view.members && `${view.members.count ?? 'n'} × ${view.members.types.map(shortType).join(', ')}`;
  const type = held ?? (shortType(view.type) || 'No type');
  const notes = [
    view.type,
    state === 'missing' && 'its file is missing',
    state === 'unknown' && 'unknown type',
    !view.enabled && 'disabled by its condition',
    cycle && 'in a cycle',
    problems && plural(problems, 'problem'),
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
    severity: tally?.severity,
    problems,
  };
}

/** Hands back the earlier object for each element that has not changed, so that React Flow skips it. */
export function createStabiliser<T extends { id: string }>(): (elements: readonly T[]) => T[] {
  let known = new Map<string, { signature: string; element: T }>();
  let last: T[] = [];
  return (elements) => {
    const before = known;
    known = new Map();
    const next = elements.map((element) => {
      const signature = JSON.stringify(element);
      const old = before.get(element.id);
      const entry = old?.signature === signature ? old : { signature, element };
      known.set(element.id, entry);
      return entry.element;
    });
    if (next.length !== last.length || next.some((element, index) => element !== last[index])) last = next;
    return last;
  };
}
