import type { Components, Links } from './components.ts';

/** Answers "does a need b, directly or not?" from one row of bits per component. */
export class Reachability {
  private readonly rows: Uint32Array[] = [];

  constructor(
    private readonly links: Links,
    private readonly components: Components,
  ) {
    for (const [component, members] of components.members.entries()) {
      // A component needs only lower-numbered ones, so its row can end there.
      const row = new Uint32Array((component >>> 5) + 1);
      for (const member of members) {
        for (const needed of links[member] ?? []) {
          const other = components.of[needed] ?? 0;
          if (has(row, other)) continue;
          row[other >>> 5] = (row[other >>> 5] ?? 0) | (1 << other);
          if (other !== component) addAll(row, this.rows[other]);
        }
      }
      this.rows.push(row);
    }
  }

  needs(from: number, to: number): boolean {
    return has(this.rows[this.components.of[from] ?? 0], this.components.of[to] ?? 0);
  }

  /** Those of a node's direct needs that it would still have through another of them. None on a cycle counts. */
  impliedNeeds(node: number): Set<number> {
    const direct = this.links[node] ?? [];
    if (direct.length < 2) return new Set();
    const { of } = this.components;
    const own = of[node] ?? 0;
    const beyond = new Uint32Array((own >>> 5) + 1);
    for (const needed of direct) if (!this.needs(needed, needed)) addAll(beyond, this.rows[of[needed] ?? 0]);
    return new Set(direct.filter((needed) => of[needed] !== own && has(beyond, of[needed] ?? 0)));
  }
}

function has(row: Uint32Array | undefined, bit: number): boolean {
  return ((row?.[bit >>> 5] ?? 0) & (1 << bit)) !== 0;
}

function addAll(row: Uint32Array, other: Uint32Array | undefined): void {
  for (let word = 0; other && word < other.length; word += 1) row[word] = (row[word] ?? 0) | (other[word] ?? 0);
}
