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
  turning,
  zoomToFit,
} from './geometry.ts';
import { GROUPED, type Group, groupsOf } from './groups.ts';
import { draw } from './layered/draw.ts';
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
 * Links between groups run in the gutters, so none crosses a node.
 */
export function layOutInGroups(
  picture: Picture,
  viewport: Size,
  direction: Arrangement['direction'] = 'right',
): Arrangement {
  const turn = turning(direction);
  const nodeSize = nodeSizeFor(picture);
  const [cell, room] = [turn.size(nodeSize), turn.size(viewport)];
  const inset = turn.point({ x: PAD, y: HEADER });
  const sizes = new Map(picture.nodes.map((node) => [node.id, turn.size(sizeOf(node, nodeSize))]));
  const groups = groupsOf(picture);
  const groupOf = new Map(groups.flatMap((group) => group.members.map((id) => [id, group])));
  const linksFrom = new Map<Group | undefined, Link[]>(groups.map((group) => [group, []]));
  for (const link of picture.links) linksFrom.get(groupOf.get(link.from))?.push(link);

  const shape = {
    mostRows: direction === 'down' ? 10 : 14,
    mostColumns: direction === 'down' ? 14 : 8,
    rowGap: 14,
    columnGap: (height: number) => Math.min(84, 48 + height * 0.07),
    viewport: room,
    tries: 1,
  };
  const blocks = groups.map((group) => {
    const own = new Map(group.members.map((id) => [id, sizes.get(id) ?? cell]));
    const drawing = draw({ sizes: own, cell, links: linksFrom.get(group) ?? [] }, shape);
    return { drawing, width: drawing.width + inset.x + PAD + GUTTER, height: drawing.height + inset.y + PAD + GUTTER };
  });
  const { placed } = [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.15]
    .map((share) => shelve(blocks, (share * room.width) / room.height))
    .reduce((best, each) => (zoomToFit(each, room) > zoomToFit(best, room) ? each : best));
  const floors = new Map<number, number>();
  for (const { y, height } of placed) floors.set(y, Math.max(floors.get(y) ?? 0, y + height - GUTTER));

  const spots = new Map<string, Spot>();
  const inner = new Map<Link, Point[]>();
  for (const block of placed) {
    const moved = ({ x, y }: Point): Point => ({ x: x + block.x + inset.x, y: y + block.y + inset.y });
    const floor = floors.get(block.y) ?? 0;
    for (const [id, { width, height, ...at }] of block.drawing.boxes)
      spots.set(id, { ...moved(at), width, height, margin: (cell.width - width) / 2, floor, lane: spots.size % LANES });
    for (const [link, route] of block.drawing.routes) inner.set(link, route.map(moved));
  }
  const routes = new Map<string, Point[]>();
  for (const link of picture.links) {
    const [from, to] = [spots.get(link.from), spots.get(link.to)];
    if (!from || !to || from === to) continue;
    const route = inner.get(link) ?? throughGutters(from, to);
    routes.set(routeKey(turn.point(from), turn.point(to), !!link.signal), route.map(turn.point));
  }
  known.set(routes, groups);
  return { positions: new Map([...spots].map(([id, spot]) => [id, turn.point(spot)])), routes, nodeSize, direction };
}

/**
 * `margin` is the room beside it in its column, and `floor` is where the gutter under its row of groups starts.
 * Links to one node share a `lane`, and so a trunk.
 */
type Spot = Box & { margin: number; floor: number; lane: number };

function throughGutters(from: Spot, to: Spot): Point[] {
  const start = { x: from.x, y: from.y + from.height - 7 };
  const tip = { x: to.x + to.width, y: to.y + to.height - 7 };
  const [out, back] = [from.x - from.margin - 8, tip.x + to.margin + 14 + to.lane * 2];
  const [first, last] = [from, to].map(({ floor }) => floor + 22 + to.lane * 8) as [number, number];
  const between = last === first ? [] : [first, last].map((y) => ({ x: -24 - to.lane * 8, y }));
  return [
    start,
    { x: out, y: start.y },
    { x: out, y: first },
    ...between,
    { x: back, y: last },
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
