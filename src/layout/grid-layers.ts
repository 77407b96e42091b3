import type { Link } from './picture.ts';

type Cell = { column: number; row: number };
type Vertex = Cell & { id: string; needs: Vertex[]; users: Vertex[]; wish: number };

const SWEEPS = 4;

/** Puts a few nodes on a grid: what is needed to the left of what needs it, and each near the rows of its neighbours. */
export function gridLayers(ids: readonly string[], links: readonly Link[], mostRows: number): Map<string, Cell> {
  const vertices = new Map(
    ids.map((id): [string, Vertex] => [id, { id, column: 0, row: 0, wish: 0, needs: [], users: [] }]),
  );
  for (const link of links) {
    const [from, to] = [vertices.get(link.from), vertices.get(link.to)];
    if (!from || !to || from === to) continue;
    from.needs.push(to);
    to.users.push(from);
  }
  const layers = layersOf([...vertices.values()]);
  const rows = Math.max(...layers.map(({ length }) => length));
  for (const layer of layers) for (const [row, vertex] of layer.entries()) vertex.row = row;
  for (let sweep = 0; sweep < SWEEPS; sweep += 1)
    for (const layer of sweep % 2 ? layers.toReversed() : layers) align(layer, rows);

  // A layer that is too long is dealt out to several columns, which keeps neighbours near.
  const squeeze = Math.ceil(rows / mostRows);
  const height = Math.ceil(rows / squeeze);
  const cells = new Map<string, Cell>();
  let column = 0;
  for (const layer of layers) {
    const across = Math.ceil(layer.length / height);
    for (let turn = 0; turn < across; turn += 1, column += 1) {
      const part = layer.filter((_, at) => at % across === turn);
      for (const vertex of part) vertex.wish = vertex.row / squeeze;
      spread(part, height);
      for (const { id, row } of part) cells.set(id, { column, row });
    }
  }
  return cells;
}

function layersOf(vertices: readonly Vertex[]): Vertex[][] {
  const order = new Set<Vertex>();
  const entered = new Set<Vertex>();
  // The link that closes a loop is passed over. An explicit stack, as a chain may be long.
  for (const pile = vertices.toReversed(); pile.length > 0; ) {
    const vertex = pile.at(-1) as Vertex;
    if (!entered.has(vertex)) {
      entered.add(vertex);
      for (const need of vertex.needs) if (!entered.has(need)) pile.push(need);
      continue;
    }
    pile.pop();
    if (order.has(vertex)) continue;
    for (const need of vertex.needs) if (order.has(need)) vertex.column = Math.max(vertex.column, need.column + 1);
    order.add(vertex);
  }
  // What needs nothing stands just before its first user, which shortens its links.
  for (const vertex of vertices) {
    if (vertex.needs.length === 0 && vertex.users.length > 0)
      vertex.column = Math.max(0, Math.min(...vertex.users.map(({ column }) => column)) - 1);
  }
  const layers: Vertex[][] = [];
  for (const vertex of vertices) {
    if (!layers[vertex.column]?.push(vertex)) layers[vertex.column] = [vertex];
  }
  return layers.filter(Boolean);
}

function align(layer: Vertex[], rows: number): void {
  for (const vertex of layer) {
    let [sum, weight] = [vertex.row * 0.01, 0.01];
    for (const { row, needs, users } of [...vertex.needs, ...vertex.users]) {
      // A busy neighbour is near to none of its own, so it pulls less.
      const pull = 1 / (needs.length + users.length);
      sum += row * pull;
      weight += pull;
    }
    vertex.wish = sum / weight;
  }
  layer.sort((a, b) => a.wish - b.wish);
  spread(layer, rows);
}

/** Gives each its own row, in order, as near to its wish as the others allow. */
function spread(layer: readonly Vertex[], rows: number): void {
  let free = 0;
  for (const [at, vertex] of layer.entries()) {
    vertex.row = Math.min(Math.max(free, Math.round(vertex.wish)), rows - layer.length + at);
    free = vertex.row + 1;
  }
}
