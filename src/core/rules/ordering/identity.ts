import { resourceBehind } from '../../project/attributes.ts';
import type { Resource } from '../../project/model.ts';
import { isNullValue, knownData, partsOf, type Value, valueAt } from '../../project/value.ts';

/** What a value stands for: a resource of the project, or else a string that is equal for equal values. */
export type Identity = Resource | string;

export function identityOf(value: Value | undefined): Identity | undefined {
  if (!value || isNullValue(value)) return undefined;
  if (value.kind === 'scalar') return String(knownData(value)) || undefined;
  if (value.kind === 'attribute') {
    // A port's or a subnet's own network, and the name of anything, lead back to a resource.
    const [attribute] = value.path;
    if (attribute === 'name' && value.path.length === 1) return value.resource;
    const network = attribute === 'network_id' && firstGiven(value.resource.properties, 'network', 'network_id');
    if (network && network.kind !== 'attribute') return identityOf(network);
    return `\0${value.resource.stack.id}/${value.resource.name}.${value.path.join('.')}`;
  }
  const parts = partsOf(value).map((part) => {
    const inner = identityOf(part);
    return typeof inner === 'object' ? `${inner.stack.id}/${inner.name}` : inner;
  });
  return resourceBehind(value) ?? `\0${value.kind === 'unknown' ? value.token : value.kind}(${parts.join()})`;
}

/** A property under its name, or else under a deprecated one. */
export function firstGiven(map: Value | undefined, ...names: string[]): Value | undefined {
  return names.map((name) => valueAt(map, name)).find((value) => !isNullValue(value));
}

export class Index<T> {
  private readonly byIdentity = new Map<Identity, T[]>();

  add(identity: Identity | undefined, item: T): void {
    if (identity !== undefined && !this.byIdentity.get(identity)?.push(item)) this.byIdentity.set(identity, [item]);
  }

  get(identity: Identity | undefined): readonly T[] {
    return (identity !== undefined && this.byIdentity.get(identity)) || [];
  }
}
