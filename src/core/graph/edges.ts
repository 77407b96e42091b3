import type { Reference, Resource } from '../project/model.ts';
import { useOf, type Value } from '../project/value.ts';
import { containsRange, type Range } from '../text/range.ts';
import { formatPath } from '../yaml/data.ts';
import { pairRange, pathOf, type YamlNode } from '../yaml/tree.ts';
import { isEventReference } from './sam-edges.ts';

export type Cause = {
  kind: 'explicit' | 'reference' | 'implicit';
  /** The property behind the edge, or the key that lists it. */
  label: string;
  range: Range;
  /** For an implicit edge, why the engine adds it. */
  reason?: string;
  reference?: Reference;
  /** For an explicit edge, its entry. */
  node?: YamlNode;
  /** False in a branch that may or may not be taken. */
  certain: boolean;
  /** False for a reference that is written but orders nothing, as a transform moves it elsewhere. */
  ordering?: false;
};

/** `from` needs `to`. */
export type Edge = { from: Resource; to: Resource; causes: Cause[]; validationOnly: boolean };

/** The edges of a stack, one per pair. */
export class EdgeSet {
  private readonly bySource = new Map<Resource, Map<Resource, Edge>>();

  add(from: Resource, to: Resource, cause: Cause, validationOnly = false): void {
    const targets = this.bySource.get(from) ?? new Map<Resource, Edge>();
    this.bySource.set(from, targets);
    const edge = targets.get(to);
    if (!edge) targets.set(to, { from, to, causes: [cause], validationOnly });
    else if (cause.kind !== 'implicit' || !edge.causes.some(({ kind }) => kind === 'implicit')) edge.causes.push(cause);
  }

  between(from: Resource, to: Resource): Edge | undefined {
    return this.bySource.get(from)?.get(to);
  }

  from(resource: Resource): Edge[] {
    return [...(this.bySource.get(resource)?.values() ?? [])];
  }
}

export function writtenCauses(edge: Edge): Cause[] {
  return edge.causes.filter(({ kind }) => kind !== 'implicit');
}

/** Adds the edges that a resource's text gives. On Heat, only `properties` and `metadata` count. */
export function addWrittenEdges(edges: EdgeSet, resource: Resource): void {
  const { stack, definition } = resource;
  const { keys } = stack.template.dialect;
  // On AWS an entry with no type of its own is a module, which stands for resources that we cannot see.
  if (resource.external || (stack.template.target === 'aws' && definition.type === '')) return;
  for (const { name, node } of definition.dependsOn) {
    const needed = stack.resources.get(name);
    if (needed?.enabled)
      edges.add(resource, needed, { kind: 'explicit', label: keys.dependsOn, range: node.range, node, certain: true });
  }
  for (const reference of resource.references) {
    const needed = reference.kind === 'resource' ? stack.resources.get(reference.name) : undefined;
    const [field, ...rest] = reference.path;
    if (!needed?.enabled || (stack.template.target === 'heat' && field !== keys.properties && field !== keys.metadata))
      continue;
    const label = formatPath(field === keys.properties && rest.length > 0 ? rest : reference.path);
    const range = (reference.call?.node ?? reference.node).range;
    edges.add(resource, needed, {
      kind: 'reference',
      label,
      range,
      reference,
      certain: reference.certain,
      ...(isEventReference(resource, reference) && { ordering: false }),
    });
  }
}

export function implicitCause(resource: Resource, value: Value | undefined, reason: string): Cause {
  const { pair } = resource.definition;
  const use = value && useOf(value);
  const node =
    use?.file === resource.stack.template.file && use.node && containsRange(pairRange(pair), use.node.range)
      ? use.node
      : undefined;
  const label = (node && formatPath(pathOf(node).slice(3))) || resource.stack.template.dialect.keys.properties;
  return { kind: 'implicit', label, range: (node ?? pair.key).range, reason, certain: true };
}

export function orders({ causes }: Edge): boolean {
  return causes.some(({ ordering }) => ordering !== false);
}
