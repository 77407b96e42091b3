import type { Graph, GraphResource } from './graph.ts';
import { printable } from './printable.ts';

export type Point = { x: number; y: number };

/** `x` and `y` are the top left corner. */
export type Box = Point & { width: number; height: number };

/** Where things are drawn. `routes` follows the order of the graph's edges; an edge without one is drawn straight. */
export type Placement = { boxes: ReadonlyMap<string, Box>; routes?: readonly (readonly Point[] | undefined)[] };

/** Dagre gives an edge a hidden node in each column that it crosses, and takes minutes over many thousands. */
const MAX_CROSSINGS = 3000;
const MAX_RESOURCES = 500;
const HEIGHT = 48;
const GAP = { column: 70, row: 22 };

/** Lays a graph out from left to right in the order of creation. */
export async function placeGraph(graph: Graph): Promise<Placement> {
  const waveOf = new Map(graph.waves.flatMap((names, wave) => names.map((name) => [name, wave] as const)));
  const span = (from: string, to: string): number => Math.abs((waveOf.get(from) ?? 0) - (waveOf.get(to) ?? 0));
  const crossings = graph.edges.reduce((sum, { from, to }) => sum + Math.max(1, span(from, to)), 0);
  if (graph.resources.length > MAX_RESOURCES || crossings > MAX_CROSSINGS) return placeByWave(graph, waveOf);

  const { graphlib, layout } = await import('@dagrejs/dagre');
  const drawing = new graphlib.Graph();
  drawing.setGraph({ rankdir: 'RL', ranksep: GAP.column, nodesep: GAP.row });
  // Dagre keeps nodes in plain objects, where a name such as `constructor` is not safe.
  const ids = new Map(graph.resources.map(({ name }, index) => [name, `r${index}`]));
  const id = (name: string): string => ids.get(name) ?? '';
  for (const resource of graph.resources) drawing.setNode(id(resource.name), diagramBoxOf(resource));
  for (const { from, to } of graph.edges) if (from !== to) drawing.setEdge(id(from), id(to), {});
  layout(drawing);
  const boxes = graph.resources.map(({ name }): [string, Box] => {
    const { x, y, width, height } = drawing.node(id(name));
    return [name, { x: x - width / 2, y: y - height / 2, width, height }];
  });
  const placed = new Map(boxes);
  const routes = graph.edges.map(({ from, to }) => {
    const bends: Point[] | undefined = drawing.edge(id(from), id(to))?.points.slice(1, -1);
    return bends && [...side(placed.get(from), bends[0]), ...bends, ...side(placed.get(to), bends.at(-1))];
  });
  return { boxes: placed, routes };
}

/** Dagre aims an edge at the middle of a box, which can take it behind a neighbour. The facing side is clear. */
function side(box: Box | undefined, bend: Point | undefined): Point[] {
  if (!box || !bend) return [];
  const middle = box.y + box.height / 2;
  const lean = Math.max(-HEIGHT / 3, Math.min(HEIGHT / 3, (bend.y - middle) / 5));
  return [{ x: bend.x < box.x ? box.x : box.x + box.width, y: middle + lean }];
}

function placeByWave(graph: Graph, waveOf: ReadonlyMap<string, number>): Placement {
  const columns: GraphResource[][] = Array.from({ length: Math.max(1, graph.waves.length) }, () => []);
  for (const resource of graph.resources) columns[waveOf.get(resource.name) ?? 0]?.push(resource);
  const boxes = new Map<string, Box>();
  let x = 0;
  for (const column of columns) {
    const width = column.reduce((widest, resource) => Math.max(widest, diagramBoxOf(resource).width), 0);
    for (const [row, { name }] of column.entries()) {
      boxes.set(name, { x, y: row * (HEIGHT + GAP.row), width, height: HEIGHT });
    }
    x += width + GAP.column;
  }
  return { boxes };
}

/** The picture uses a fixed-width font, so text can be measured without a browser. */
export function diagramBoxOf({ name, type }: GraphResource): { width: number; height: number } {
  const cells = (text: string): number => printable(text).replace(/[\u1100-\uffff]/g, '..').length;
  return { width: Math.ceil(Math.max(cells(name) * 7.9, cells(type) * 6.7, 60)) + 24, height: HEIGHT };
}
