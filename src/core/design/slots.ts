import { type ReferenceTarget, referenceTargets } from '../catalog/references.ts';
import type { PropertySchema, ResourceType } from '../template/catalog-types.ts';
import { mentionsIn } from '../template/mentions.ts';
import type { Data, Path } from '../yaml/data.ts';
import { itemsOf, stringOf, toData } from '../yaml/tree.ts';
import { schemaOf } from './definitions.ts';
import type { Scene } from './scene.ts';

/** In a slot's steps, any item of a list. */
export const ITEM = 0;

/** A place among a type's properties that can hold a reference. */
export type Slot = {
  steps: readonly (string | typeof ITEM)[];
  /** `networks[].port` */
  label: string;
  required: boolean;
  targets: readonly ReferenceTarget[];
};

/** Schemas and nested templates can both be recursive. */
const DEEPEST = 5;
const slotCache = new WeakMap<ResourceType, Slot[]>();

/** `networks[].port`, whichever item it is. */
export const labelOf = (steps: Path): string =>
  steps.map((step, at) => (typeof step === 'number' ? '[]' : at ? `.${step}` : step)).join('');

export const isOffered = ({ support, implemented }: PropertySchema): boolean =>
  implemented && support !== 'hidden' && support !== 'deprecated';

export function slotsOf(scene: Scene, type: ResourceType | undefined): Slot[] {
  if (!type) return [];
  const known = slotCache.get(type);
  if (known) return known;
  const slots: Slot[] = [];
  const visit = (schema: PropertySchema, steps: Slot['steps'], required: boolean): void => {
    if (!isOffered(schema) || steps.length > DEEPEST) return;
    if (schema.item?.properties) visit(schema.item, [...steps, ITEM], required);
    else if (schema.properties) {
      for (const [key, child] of schema.properties) visit(child, [...steps, key], required && child.required);
    } else {
      const keys = steps.filter((step) => step !== ITEM);
      const targets = targetsOf(scene, type, keys, schema);
      const label = labelOf(steps);
      if (targets.length > 0 && schema.type !== 'map')
        slots.push({ steps: schema.type === 'list' ? [...steps, ITEM] : steps, label, required, targets });
    }
  };
  for (const [key, schema] of type.properties) visit(schema, [key], schema.required);
  // The hints are a free map, so no schema has this key.
  if (type.name === 'OS::Nova::Server') visit(schemaOf('string'), ['scheduler_hints', 'group'], false);
  slotCache.set(type, slots);
  return slots;
}

/** The key under which each kind of group defines its members. */
export const MEMBER_KEYS = new Map([
  ['OS::Heat::ResourceGroup', 'resource_def'],
  ['OS::Heat::AutoScalingGroup', 'resource'],
]);

/** The slots of a resource, and for a group those of its member. */
export function slotsOfResource(scene: Scene, resource: string): Slot[] {
  const type = scene.typeOf(resource);
  const key = MEMBER_KEYS.get(type?.name ?? '');
  if (key === undefined) return slotsOf(scene, type);
  const member = scene.type(stringOf(scene.property(resource, key, 'type')) ?? '', resource);
  return slotsOf(scene, member).map((slot) => ({ ...slot, steps: [key, 'properties', ...slot.steps] }));
}

/** Slots for the network that leads out of the cloud. A private network fits them by type, and fails there. */
export const wantsExternal = ({ label }: Slot): boolean =>
  /^(floating_(network|subnet)|external_(gateway_info|network))/.test(label);

export function isPrivate(scene: Scene, resource: string): boolean {
  const network = scene.is(resource, 'OS::Neutron::Subnet')
    ? scene.referent(scene.property(resource, 'network'))
    : resource;
  if (network === undefined) return true;
  return scene.is(network, 'OS::Neutron::Net') && !scene.property(network, 'value_specs', 'router:external');
}

/** What a property can refer to. A nested template's parameter takes whatever the properties that it feeds take. */
export function targetsOf(
  scene: Scene,
  type: ResourceType,
  keys: readonly string[],
  schema: PropertySchema,
  depth = 0,
): readonly ReferenceTarget[] {
  const stated = referenceTargets(type.name, keys, schema);
  const inner = scene.inside(type);
  if (stated.length > 0 || !inner || depth > DEEPEST) return stated;
  const { keys: spelling } = inner.template.dialect;
  return mentionsIn(inner.template).flatMap(({ kind, name, path: [section, resource, field, ...rest] }) => {
    if (kind !== 'parameter' || name !== keys[0] || section !== spelling.resources || field !== spelling.properties)
      return [];
    const fed = inner.typeOf(String(resource));
    const fedKeys = rest.filter((step) => typeof step === 'string');
    let leaf = fed?.properties.get(fedKeys[0] ?? '');
    for (const key of fedKeys.slice(1)) leaf = (leaf?.item ?? leaf)?.properties?.get(key);
    return fed && leaf ? targetsOf(inner, fed, fedKeys, leaf, depth + 1) : [];
  });
}

/** How a resource of `type` gives one of `targets`: by its id, or by an attribute. Undefined when it cannot. */
export function offerOf(
  scene: Scene,
  type: ResourceType | undefined,
  targets: readonly ReferenceTarget[],
  depth = 0,
): { attribute?: string } | undefined {
  const inner = scene.inside(type);
  if (!inner || depth > DEEPEST) return targets.find((target) => target.type === type?.name);
  const { keys } = inner.template.dialect;
  for (const { kind, name, path, attribute } of mentionsIn(inner.template)) {
    if (kind !== 'resource' || path.length !== 3 || path[0] !== keys.outputs || path[2] !== keys.value) continue;
    const offer = offerOf(inner, inner.typeOf(name), targets, depth + 1);
    if (offer && offer.attribute === attribute?.name)
      return path[1] === 'OS::stack_id' ? {} : { attribute: String(path[1]) };
  }
  return undefined;
}

/** The value by which `resource` fills a property that takes `targets`. */
export function referenceTo(scene: Scene, resource: string, targets: readonly ReferenceTarget[]): Data | undefined {
  const offer = offerOf(scene, scene.typeOf(resource), targets);
  const { dialect } = scene.template;
  if (offer?.attribute === undefined) return offer && dialect.spellResource(resource);
  return (
    (offer.attribute === 'first_address' ? addressOf(scene, resource) : undefined) ??
    dialect.spellAttribute(resource, [offer.attribute])
  );
}

/** Heat has deprecated `first_address`, so a server's address is read from its port or its network if it has one. */
function addressOf(scene: Scene, server: string): Data | undefined {
  const { dialect } = scene.template;
  if (dialect.id !== 'hot' || itemsOf(scene.property(server, 'networks')).length === 0) return undefined;
  const port = scene.referent(scene.property(server, 'networks', 0, 'port'));
  if (port) return dialect.spellAttribute(port, ['fixed_ips', 0, 'ip_address']);
  const subnet = scene.referent(scene.property(server, 'networks', 0, 'subnet'));
  const network = scene.property(server, 'networks', 0, 'network') ?? (subnet && scene.property(subnet, 'network'));
  return network ? { get_attr: [server, 'networks', toData(network), 0] } : undefined;
}
