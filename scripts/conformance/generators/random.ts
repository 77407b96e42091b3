import { createHash } from 'node:crypto';

/** Choices that depend only on the seed, so that any sample can be made again. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string) {}

  /** From 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.drawn += 1;
    return createHash('sha256').update(`${this.seed} ${this.drawn}`).digest().readUInt32BE() % limit;
  }

  chance(probability: number): boolean {
    return this.below(1000) < probability * 1000;
  }

  pick<T>(choices: readonly T[]): T {
    if (choices.length === 0) throw new Error('There is nothing to pick from.');
    return choices[this.below(choices.length)] as T;
  }

  /** Runs one of the makers, so that only the chosen one recurses. */
  oneOf<T>(...makers: (() => T)[]): T {
    return this.pick(makers)();
  }

  list<T>(min: number, max: number, make: (index: number) => T): T[] {
    return Array.from({ length: min + this.below(max - min + 1) }, (_, index) => make(index));
  }

  /** The entries, to spread into a map, or none. */
  maybe<T extends object>(probability: number, entries: T): T | Record<string, never> {
    return this.chance(probability) ? entries : {};
  }
}
