import type { Origin, Value } from '../../project/value.ts';
import type { Nearest } from '../../text/nearest.ts';
import { quote } from '../../text/wording.ts';
import type { Data } from '../../yaml/data.ts';
import { pathOf, stringOf, type YamlScalar } from '../../yaml/tree.ts';
import type { Fix } from '../rule.ts';

type Safety = Fix['safety'];

export function setValue({ file, node }: Origin, value: Data, id: string, title: string, safety: Safety): Fix[] {
  return node ? [{ id, title, safety, intents: [{ op: 'set', file, path: pathOf(node), value }] }] : [];
}

export function renameKey(key: { file: string; node: YamlScalar } | undefined, to: string, safety: Safety): Fix[] {
  if (!key) return [];
  const intents = [{ op: 'rename-key' as const, file: key.file, path: pathOf(key.node), to }];
  return [{ id: 'rename', title: `Rename ${quote(String(key.node.value))} to "${to}"`, safety, intents }];
}

export function removeKey(key: { file: string; node: YamlScalar } | undefined): Fix[] {
  if (!key) return [];
  const intents = [{ op: 'remove' as const, file: key.file, path: pathOf(key.node), prune: 2 }];
  return [{ id: 'remove', title: `Remove ${quote(String(key.node.value))}`, safety: 'review', intents }];
}

/** Replaces text that is written as it is. Only a change of case is sure to be what was meant. */
export function respell(value: Value, match: Nearest | undefined, shared: boolean): Fix[] {
  const written = stringOf(value.origin.node);
  if (!match || value.kind !== 'scalar' || written === undefined || written !== value.value) return [];
  const safe = !shared && match.evident && match.name.toLowerCase() === written.toLowerCase();
  return setValue(value.origin, match.name, 'respell', `Change it to "${match.name}"`, safe ? 'safe' : 'review');
}
