/** For each node, the nodes that it needs. */
export type Links = readonly (readonly number[])[];

export type Components = {
  /** Each node's component. A component's number is higher than those of all it needs. */
  of: Int32Array;
  members: number[][];
};

/** Tarjan's strongly connected components, with its own stack so that a long chain cannot overflow. */
export function findComponents(links: Links): Components {
  const of = new Int32Array(links.length).fill(-1);
  const order = new Int32Array(links.length).fill(-1);
  const low = new Int32Array(links.length);
  const cursor = new Int32Array(links.length);
  const members: number[][] = [];
  const open: number[] = [];
  const path: number[] = [];
  let visited = 0;
  for (let start = 0; start < links.length; start += 1) {
    if (order[start] === -1) path.push(start);
    for (let node = path.at(-1); node !== undefined; node = path.at(-1)) {
      if (order[node] === -1) {
        order[node] = low[node] = visited++;
        open.push(node);
      }
      const position = cursor[node] ?? 0;
      const next = links[node]?.[position];
      if (next !== undefined) {
        cursor[node] = position + 1;
        if (order[next] === -1) path.push(next);
        else if (of[next] === -1) low[node] = Math.min(low[node] ?? 0, order[next] ?? 0);
        continue;
      }
      path.pop();
      const caller = path.at(-1);
      if (caller !== undefined) low[caller] = Math.min(low[caller] ?? 0, low[node] ?? 0);
      if (low[node] !== order[node]) continue;
      const component = open.splice(open.lastIndexOf(node));
      for (const member of component) of[member] = members.length;
      members.push(component);
    }
  }
  return { of, members };
}

/** The components that hold a cycle. */
export function cyclicComponents(links: Links, components = findComponents(links)): number[][] {
  return components.members.filter((nodes) => nodes.length > 1 || nodes.some((node) => links[node]?.includes(node)));
}

/** A shortest path of at least one step, both ends included. */
export function shortestPath<T>(from: T, to: T, next: (node: T) => Iterable<T>): T[] | undefined {
  const cameFrom = new Map<T, T>();
  const queue = [from];
  for (const node of queue) {
    for (const other of next(node)) {
      if (other === to) {
        const path = [to, node];
        for (let step = cameFrom.get(node); step !== undefined; step = cameFrom.get(step)) path.push(step);
        return path.reverse();
      }
      if (other === from || cameFrom.has(other)) continue;
      cameFrom.set(other, node);
      queue.push(other);
    }
  }
  return undefined;
}
