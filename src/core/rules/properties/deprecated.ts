import { builtInType, type Resource } from '../../project/model.ts';
import { pythonTruthy } from '../../project/python.ts';
import { placeOf, type Value, valueAt } from '../../project/value.ts';
import type { PropertySchema } from '../../template/catalog-types.ts';
import { oncePer } from '../../template/once-per.ts';
import { formatPath, ownValue } from '../../yaml/data.ts';
import { stringOf } from '../../yaml/tree.ts';
import type { Finding, Rule } from '../rule.ts';
import { childSlot, findingAt, nameOrigin, ownerOf, type Slot } from './slot.ts';
import { removeKeyAt, renameKeyAt, setValue } from './value-fixes.ts';
import { ANY_VALUE, checkedResources, mapSlotsOf, renamesIn } from './walk.ts';

export const deprecatedType: Rule = {
  id: 'deprecated-type',
  category: 'schema',
  doc: {
    title: 'A resource type is on its way out',
    why: 'Heat still accepts deprecated and hidden types, but once a service is retired its types create nothing.',
    bad: 'resources:\n  address: {type: OS::Nova::FloatingIP, properties: {pool: public}}',
    good: 'resources:\n  address: {type: OS::Neutron::FloatingIP, properties: {floating_network: public}}',
  },
  check: (model) => checkedResources(model).flatMap(oldType),
};

export const deprecatedProperty: Rule = {
  id: 'deprecated-property',
  category: 'schema',
  doc: {
    title: 'A property is on its way out',
    why: 'Heat still accepts the property, and translates it where it has a new name. The documentation lists only the new one.',
    bad: 'resources:\n  port: {type: OS::Neutron::Port, properties: {network_id: private}}',
    good: 'resources:\n  port: {type: OS::Neutron::Port, properties: {network: private}}',
  },
  check: (model) => mapSlotsOf(model).flatMap(oldProperties),
};

export const renamedTwice: Rule = {
  id: 'old-and-new-property',
  category: 'schema',
  doc: {
    title: 'A property is given under both of its names',
    why: 'Heat refuses a resource that gives a value under both the old and the new name of a property.',
    bad: 'resources:\n  port: {type: OS::Neutron::Port, properties: {network: private, network_id: private}}',
    good: 'resources:\n  port: {type: OS::Neutron::Port, properties: {network: private}}',
  },
  check: (model) => mapSlotsOf(model).flatMap(bothNames),
};

/** Types that take the same properties under a new name. */
const NEW_NAMES: Record<string, string> = {
  'OS::Heat::SoftwareDeployments': 'OS::Heat::SoftwareDeploymentGroup',
  'OS::Heat::StructuredDeployments': 'OS::Heat::StructuredDeploymentGroup',
};

const SUCCESSORS: Record<string, string> = {
  ...NEW_NAMES,
  'OS::Aodh::Alarm': 'a Gnocchi or Prometheus alarm',
  'OS::Aodh::CombinationAlarm': 'OS::Aodh::CompositeAlarm',
  'OS::Designate::Domain': 'OS::Designate::Zone',
  'OS::Designate::Record': 'OS::Designate::RecordSet',
  'OS::Glance::Image': 'OS::Glance::WebImage',
  'OS::Magnum::Bay': 'OS::Magnum::Cluster',
  'OS::Magnum::BayModel': 'OS::Magnum::ClusterTemplate',
  'OS::Neutron::RouterGateway': 'the "external_gateway_info" of the router',
  'OS::Nova::FloatingIP': 'OS::Neutron::FloatingIP',
  'OS::Nova::FloatingIPAssociation': 'OS::Neutron::FloatingIPAssociation',
};

function oldType(resource: Resource): Finding[] {
  const { schema, typeOrigin, stack, name } = resource;
  if (schema?.support !== 'deprecated' && schema?.support !== 'hidden') return [];
  const type = builtInType(resource);
  const part = /^OS::Neutron::(?:LBaaS::(.+)|(LoadBalancer|Pool|PoolMember|HealthMonitor))$/.exec(type);
  const successor = part ? `OS::Octavia::${part[1] ?? part[2]}` : ownValue(SUCCESSORS, type);
  let state = 'is deprecated';
  if (schema.retired) state = 'works in Heat 19, but creates nothing in current releases';
  else if (schema.openProperties) state = 'is still accepted, but creates nothing';
  const newName = stringOf(typeOrigin.node) === type ? ownValue(NEW_NAMES, type) : undefined;
  return [
    {
      ...placeOf(typeOrigin),
      severity: 'info',
      stack: stack.id,
      resources: [name],
      message: `${type} ${state}.${successor ? ` Use ${successor}.` : ''}`,
      fixes: newName ? setValue(typeOrigin, newName, 'rename', `Change it to ${newName}`, 'review') : [],
    },
  ];
}

const oldKeys = oncePer((properties: ReadonlyMap<string, PropertySchema>) =>
  [...properties].filter(([, { support }]) => support === 'deprecated' || support === 'hidden'),
);

function oldProperties(slot: Slot): Finding[] {
  const { value, schema } = slot;
  if (value?.kind !== 'map' || !schema.properties) return [];
  return oldKeys(schema.properties).flatMap(([name, property]) => {
    const given = value.entries.get(name);
    if (!given) return [];
    const child = childSlot(slot, name, property, given);
    // Heat translates a few in the other direction, from the new name to the old.
    const pair = renamesIn(slot).find(({ from, to }) => from.length === 1 && (from[0] === name || to === name));
    const newName = pair?.to === name ? pair.from[0] : pair?.to;
    const free = newName !== undefined && !value.entries.has(newName);
    const advice = newName ? `; its new name is "${newName}"` : '';
    return findingAt(slot, nameOrigin(child), {
      severity: 'info',
      message: `"${formatPath(child.path)}" of ${slot.resource.schema?.name} is deprecated${advice}.`,
      fixes: free ? renameKeyAt(child.key, newName, child.brought ? 'review' : 'safe') : [],
    });
  });
}

function bothNames(slot: Slot): Finding[] {
  if (slot.value?.kind !== 'map') return [];
  return renamesIn(slot).flatMap(({ from, to }) => {
    const [older, newer] = [valueAt(slot.value, ...from), valueAt(slot.value, to)];
    if (!older || !newer || isEmpty(older) || isEmpty(newer)) return [];
    const [old, current] = [childSlot(slot, from.join('.'), ANY_VALUE, older), childSlot(slot, to, ANY_VALUE, newer)];
    // A template may offer both and expect one to be left empty.
    const certain = slot.certain && older.kind !== 'unknown' && newer.kind !== 'unknown';
    return findingAt({ ...slot, certain }, nameOrigin(old), {
      message: `"${formatPath(old.path)}" and "${to}" are two names for one property, and ${ownerOf(slot.resource)} cannot have a value for both.`,
      related: [{ ...placeOf(nameOrigin(current)), message: `"${to}" is given here.` }],
      fixes: removeKeyAt(old.key),
    });
  });
}

function isEmpty(value: Value): boolean {
  if (value.kind === 'scalar') return !pythonTruthy(value.value);
  return (value.kind === 'list' && value.items.length === 0) || (value.kind === 'map' && value.entries.size === 0);
}
