import { type Model, type Resource, type Stack, withMembers } from '../project/model.ts';
import type { Range } from '../text/range.ts';
import { entriesOf, itemsOf, resolve, type YamlNode } from '../yaml/tree.ts';

/** Follows names down through nested stacks, passing over those that match nothing, such as the stack's own or a member's number. */
export function resourceAt(model: Model, names: readonly string[]): Resource | undefined {
  let found: Resource | undefined;
  let stacks: Stack[] = [model.root];
  for (const name of names) {
    const next = stacks.map(({ resources }) => resources.get(name)).find(Boolean);
    if (!next) continue;
    found = next;
    stacks = withMembers(next).flatMap(({ child }) => child ?? []);
  }
  // An event of a nested stack may carry only the resource's own name.
  return found ?? model.stacks.map(({ resources }) => resources.get(names.at(-1) ?? '')).find(Boolean);
}

/** The names in `resources.a<a.yaml>.resources.b`, `resources.a: resources[0].resources.b` and the like. */
export function namesIn(reason: string): string[] {
  return [...reason.matchAll(/\b[rR]esources\.([^\s.:<[]+)/g)].map(([, name = '']) => name);
}

/** The deepest place of a path such as `properties.networks[0].port` that is written below `node`. */
export function rangeBelow(node: YamlNode, path: string, fallback: Range): Range {
  let [current, range] = [node, fallback];
  for (const step of path.match(/[^.[\]]+/g) ?? []) {
    const entries = entriesOf(current);
    const pair = entries.get(step) ?? entries.get(step.toLowerCase());
    const item = itemsOf(current)[Number(step)];
    if (!pair && !item) break;
    current = pair?.value ?? item ?? current;
    range =
      pair && resolve(current).kind !== 'scalar'
        ? pair.key.range
        : { start: pair?.key.start ?? current.start, end: current.range.end };
  }
  return range;
}
