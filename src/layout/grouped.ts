import {
  type Arrangement,
  type Box,
  boundsOf,
  nodeSizeFor,
  overlaps,
  type Point,
  routeKey,
  type Size,
  sizeOf,
} from './geometry.ts';
import { gridLayers } from './grid-layers.ts';
import { GROUPED, type Group, groupsOf } from './groups.ts';
import type { Link, Picture } from './picture.ts';
import { shelve } from './shelve.ts';

/** The room that a group's frame takes round its nodes. */
const [PAD, HEADER] = [28, 84];
const GUTTER = 64;
const LANES = 6;

/** By the routes of a layout, which outlive moves and edits: groups hold still until the next layout. */
const known = new WeakMap<Arrangement['routes'], readonly Group[]>();

/**
 * Lays a large picture out in linear time: each group in layers of its own, and the groups in rows like words on a page.
 * Links between groups run in the gutters, so none crosses a node. All is worked out left to right, and turned at the end.
 */
export function layOutInGroups(
  picture: Picture,
  viewport: Size,
  direction: Arrangement['direction'] = 'right',
): Arrangement {
  const down = direction === 'down';
  const turn = ({ x, y }: Point): Point => (down ? { x: y, y: x } : { x, y });
  const turnSize = ({ width, height }: Size): Size => (down ? { width: height, height: width } : { width, height });
  const nodeSize = nodeSizeFor(picture);
  const cell = turnSize(nodeSize);
  const [across, along] = [cell.width + 60, cell.height + 16];
  const inset = turn({ x: PAD, y: HEADER });
  const sizes = new Map(picture.nodes.map((node) => [node.id, turnSize(sizeOf(node, nodeSize))]));
  const groups = groupsOf(picture);
  const groupOf = new Map(groups.flatMap((group) => group.members.map((id) => [id, group])));
  const inner = new Map<Group | undefined, Link[]>(groups.map((group) => [group, []]));
  for (const link of picture.links) inner.get(groupOf.get(link.from))?.push(link);

  const blocks = groups.map((group) => {
    const mostRows = Math.max(down ? 10 : 14, Math.ceil(Math.sqrt(group.members.length * 2)));
    const cells = gridLayers(group.members, inner.get(group) ?? [], mostRows);
    const used = boundsOf(
      [...cells.values()].map(({ column, row }) => ({ x: column * across, y: row * along, ...cell })),
    );
    const [width, height] = [used.x + used.width + inset.x, used.y + used.height + inset.y];
    return { cells, width: width + PAD + GUTTER, height: height + PAD + GUTTER };
  });
  const shape = turnSize(viewport);
  const fit = ({ width, height }: Size) => Math.min(shape.width / width, shape.height / height);
  const { placed } = [0.6, 0.75, 0.9, 1.1]
    .map((share) => shelve(blocks, (share * shape.width) / shape.height))
    .reduce((best, each) => (fit(each) > fit(best) ? each : best));
  const floors = new Map<number, number>();
  for (const { y, height } of placed) floors.set(y, Math.max(floors.get(y) ?? 0, y + height - GUTTER));

  const spots = new Map<string, Spot>();
  for (const block of placed) {
    for (const [id, { column, row }] of block.cells) {
      const size = sizes.get(id) ?? cell;
      const [left, top] = [block.x + inset.x + column * across, block.y + inset.y + row * along];
      const [x, y] = [left, top + (cell.height - size.height) / 2];
      const floor = floors.get(block.y) ?? 0;
      spots.set(id, { x, y, ...size, block, column, right: left + cell.width, floor, lane: spots.size % LANES });
    }
  }
  const routes = new Map<string, Point[]>();
  for (const link of picture.links) {
    const [from, to] = [spots.get(link.from), spots.get(link.to)];
    const route = from && to && routeOf(from, to, along);
    if (route) routes.set(routeKey(turn(from), turn(to), !!link.signal), route.map(turn));
  }
  known.set(routes, groups);
  return { positions: new Map([...spots].map(([id, spot]) => [id, turn(spot)])), routes, nodeSize, direction };
}

/** `floor` is where the gutter under its row of groups starts. Links to one node share a `lane`, and so a trunk. */
type Spot = Box & { block: object; column: number; right: number; floor: number; lane: number };

/** Undefined between neighbouring columns, where a plain curve is easiest to follow. */
function routeOf(from: Spot, to: Spot, rowHeight: number): Point[] | undefined {
  const together = from.block === to.block;
  if (from === to || (together && from.column === to.column + 1)) return undefined;
  const start = { x: from.x, y: from.y + from.height / 2 - 9 };
  const tip = { x: to.x + to.width, y: to.y + to.height / 2 + 9 };
  const [out, back] = [from.x - (together ? 14 : 8), to.right + 14 + to.lane * 2];
  const gutter = ({ floor }: Spot): number => floor + 22 + to.lane * 8;
  const [first, last] = together ? [tip.y - 9 + rowHeight / 2] : [gutter(from), gutter(to)];
  const margin = -24 - to.lane * 8;
  const between = last === undefined || last === first ? [] : [first, last].map((y) => ({ x: margin, y }));
  return [
    start,
    { x: out, y: start.y },
    { x: out, y: first },
    ...between,
    { x: back, y: last ?? first },
    { x: back, y: tip.y },
    tip,
  ];
}

export function groupsIn(picture: Picture, { routes }: Arrangement): readonly Group[] {
  const groups = known.get(routes) ?? (picture.nodes.length > GROUPED ? groupsOf(picture) : []);
  if (routes.size > 0) known.set(routes, groups);
  return groups;
}

type Frame = Box & { group: Group };

/** A frame round each group. One that has been dragged into another's would mislead, and is left out. */
export function framesOf(groups: readonly Group[], boxes: ReadonlyMap<string, Box>): Frame[] {
  const frames = groups.flatMap((group) => {
    const { x, y, width, height } = boundsOf(group.members.flatMap((id) => boxes.get(id) ?? []));
    return width ? { group, x: x - PAD, y: y - HEADER, width: width + 2 * PAD, height: height + HEADER + PAD } : [];
  });
  return frames.filter((frame) => !frames.some((other) => other !== frame && overlaps(frame, other, -PAD)));
}
