import { isNullValue, valueAt } from '../../project/value.ts';
import { listOf } from '../../text/wording.ts';
import { formatPath } from '../../yaml/data.ts';
import type { Finding, Rule } from '../rule.ts';
import { declarationOf, findingAt, ownerOf, type Slot } from './slot.ts';
import { unknownKeys } from './unknown-property.ts';
import { renamesIn, slotsOf } from './walk.ts';

export const missingProperty: Rule = {
  id: 'missing-property',
  category: 'schema',
  doc: {
    title: 'A required property is not given',
    why: 'Heat refuses a resource that lacks a required property. A nested template requires each parameter that has no default.',
    bad: 'resources:\n  port: {type: OS::Neutron::Port, properties: {name: front}}',
    good: 'resources:\n  port: {type: OS::Neutron::Port, properties: {name: front, network: private}}',
  },
  check: (model) => slotsOf(model).flatMap(missing),
};

function missing(slot: Slot): Finding[] {
  const { resource, path, schema, value } = slot;
  if (!schema.properties || (value?.kind !== 'map' && !isNullValue(value))) return [];
  // A null stands for the default map, where there is one.
  if (isNullValue(value) && schema.default !== undefined) return [];
  const absent: string[] = [];
  for (const [name, property] of schema.properties) {
    if (property.required && property.default === undefined && !valueAt(value, name)) absent.push(name);
  }
  if (absent.length === 0) return [];
  const covered = [
    ...renamesIn(slot).map(({ from, to }) => valueAt(value, ...from) && to),
    // A misspelt one is reported once, where it is misspelt.
    ...unknownKeys(slot).map(({ match }) => match?.evident && match.name),
  ];
  const names = absent.filter((name) => !covered.includes(name));
  if (names.length === 0) return [];
  const list = listOf(
    names.map((name) => `"${formatPath([...path, name])}"`),
    'and',
    10,
  );
  const reason =
    resource.resolved.kind === 'template'
      ? `${resource.schema?.name} has no default`
      : `${resource.schema?.name} requires`;
  const message = `${list} must be given for ${ownerOf(resource)}: ${reason}${resource.resolved.kind === 'template' ? ' for' : ''} ${names.length > 1 ? 'them' : 'it'}.`;
  const related = path.length === 0 ? names.flatMap((name) => declarationOf(slot, name)) : [];
  return [findingAt(slot, path.length > 0 ? (slot.key ?? value?.origin) : slot.site, { message, related })];
}
