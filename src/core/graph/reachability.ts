import type { Components, Links } from './components.ts';

/** A component needs only lower-numbered ones, so its row of bits can end at its own. */
const widthOf = (component: number): number => (component >>> 5) + 1;

/** Answers "does a need b, directly or not?" from one row of bits per component. */
export class Reachability {
  /** All rows, end to end. */
  private readonly bits: Uint32Array;
  private readonly rowStarts: number[] = [];

  constructor(
    private readonly links: Links,
    private readonly components: Components,
  ) {
    const { members, of } = components;
    let size = 0;
    for (let component = 0; component < members.length; component += 1) {
      this.rowStarts.push(size);
      size += widthOf(component);
    }
    this.bits = new Uint32Array(size);
    for (const [component, nodes] of members.entries()) {
      for (const node of nodes) for (const needed of links[node] ?? []) this.add(component, of[needed] ?? 0);
    }
  }

  needs(from: number, to: number): boolean {
    return this.has(this.components.of[from] ?? 0, this.components.of[to] ?? 0);
  }

  /** Those of a node's direct needs that it would still have through another of them. None on a cycle counts. */
  impliedNeeds(node: number): number[] {
    const direct = this.links[node] ?? [];
    if (direct.length < 2) return [];
    const { of } = this.components;
    const carriers = direct.filter((other) => this.links[other]?.length && !this.needs(other, other));
    return direct.filter((needed) => of[needed] !== of[node] && carriers.some((other) => this.needs(other, needed)));
  }

  private has(component: number, other: number): boolean {
    return (
      other <= component && ((this.bits[(this.rowStarts[component] ?? 0) + (other >>> 5)] ?? 0) & (1 << other)) !== 0
    );
  }

  /** Gives a component another, and all that the other needs. */
  private add(component: number, other: number): void {
    if (this.has(component, other)) return;
    const { bits } = this;
    const row = this.rowStarts[component] ?? 0;
    const source = this.rowStarts[other] ?? 0;
    for (let word = widthOf(other) - 1; word >= 0; word -= 1)
      bits[row + word] = (bits[row + word] ?? 0) | (bits[source + word] ?? 0);
    bits[row + (other >>> 5)] = (bits[row + (other >>> 5)] ?? 0) | (1 << other);
  }
}
