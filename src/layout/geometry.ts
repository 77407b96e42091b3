import type { Picture, PictureNode } from './picture.ts';

export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
export type Box = Point & Size;

export type Arrangement = {
  /** Top left corners by node id. A node that has gone keeps its entry, so that undo puts it back. */
  positions: ReadonlyMap<string, Point>;
  /** Keyed by where the two ends stand: a route outlives a rename, and lapses while an end is moved away. */
  routes: ReadonlyMap<string, readonly Point[]>;
  nodeWidth: number;
  /** The way that creation proceeds. */
  direction: 'down' | 'right';
};

export const NODE_HEIGHT = 42;
export const EMPTY_ARRANGEMENT: Arrangement = {
  positions: new Map(),
  routes: new Map(),
  nodeWidth: 168,
  direction: 'down',
};

export const routeKey = (from: Point, to: Point): string => `${from.x},${from.y}>${to.x},${to.y}`;

export function sizeOf(node: PictureNode, nodeWidth: number): Size {
  if (node.kind === 'junction') return { width: 64, height: 22 };
  return { width: nodeWidth, height: node.kind === 'resource' ? NODE_HEIGHT : 28 };
}

/** One width for all nodes, which fits nearly every name; a small stack can afford more. */
export function nodeWidthFor({ nodes }: Picture): number {
  const lengths = nodes.map((node) => node.name.length).sort((a, b) => a - b);
  const length = lengths[Math.floor(lengths.length * 0.92)] ?? 0;
  return Math.round(Math.min(264, Math.max(nodes.length > 14 ? 136 : 168, 48 + length * 7.3)));
}

export function overlaps(a: Box, b: Box, gap = 0): boolean {
  return (
    a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap && b.y < a.y + a.height + gap
  );
}

export function boundsOf(boxes: readonly Box[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return boxes.length
    ? { x: left, y: top, width: right - left, height: bottom - top }
    : { x: 0, y: 0, width: 0, height: 0 };
}
