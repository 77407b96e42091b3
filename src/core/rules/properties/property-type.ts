import { memberRead } from '../../project/groups.ts';
import { builtInType, type Model } from '../../project/model.ts';
import { looseBoolean } from '../../project/python.ts';
import { describeValue, placeOf, typeOf, type Value } from '../../project/value.ts';
import type { RelatedPlace } from '../../report/report.ts';
import type { ValueType } from '../../template/catalog-types.ts';
import { quote } from '../../text/wording.ts';
import { toData } from '../../yaml/tree.ts';
import type { Finding, Fix, Rule } from '../rule.ts';
import { fits } from './coerce.ts';
import { childSlot, declarationOf, findingAt, isSecret, type Slot, subjectOf } from './slot.ts';
import { setValue } from './value-fixes.ts';
import { ANY_VALUE, slotsOf } from './walk.ts';

export const propertyType: Rule = {
  id: 'property-type',
  category: 'schema',
  doc: {
    title: 'A property has a value of the wrong type',
    why: 'Heat converts little: a whole number or a boolean can be a string, and text can be a number or true or false. It finds a wrong value that comes from another resource only halfway through the creation.',
    bad: 'resources:\n  net: {type: OS::Neutron::Net, properties: {tags: front}}',
    good: 'resources:\n  net: {type: OS::Neutron::Net, properties: {tags: [front]}}',
  },
  *check(model) {
    for (const slot of slotsOf(model)) {
      if (slot.value && slot.path.length > 0 && !fits(slot.value, slot.schema)) yield mistyped(slot, slot.value, model);
      if (slot.schema.converts) yield* unjoinable(slot);
    }
  },
};

const WANTED: Record<ValueType, string> = {
  string: 'a string',
  integer: 'an integer',
  number: 'a number',
  boolean: 'true or false',
  list: 'a list',
  map: 'a map',
  any: 'a value',
};

function mistyped(slot: Slot, value: Value, model: Model): Finding {
  const { schema } = slot;
  const wanted = schema.converts && schema.type === 'map' ? 'a map, a list or JSON text' : WANTED[schema.type];
  // Through a parameter, its declared type is at fault as much as the value, so the use is blamed.
  const foreign = value.origin.file !== slot.resource.stack.template.file && value.via?.kind === 'output';
  const culprit = foreign || (slot.brought && !value.via) ? value.origin : slot.site;
  const source: RelatedPlace[] =
    value.origin.node && value.origin.node !== culprit.node
      ? [{ ...placeOf(value.origin), message: 'The value comes from here.' }]
      : [];
  // The catalog's types for attributes are documentation that Heat never enforces.
  const guessed = value.kind === 'attribute' && !memberRead(builtInType(value.resource), value.path);
  return findingAt(slot, culprit, {
    message: `${subjectOf(slot)} must be ${wanted}, but is ${isSecret(slot) ? describeValue(value) : describe(value)}.`,
    ...(foreign && { category: 'nested' }),
    related: [...source, ...declarationOf(slot)],
    fixes: slot.brought ? [] : fixesFor(slot, value, model),
    ...(guessed && { severity: 'warning' }),
  });
}

function describe(value: Value): string {
  if (value.kind === 'id') return `the id of "${value.resource.name}"`;
  if (value.kind === 'attribute') {
    const each = value.inputs.length > 0 && value.type !== 'any' ? ', with one entry for each member' : '';
    return `${describeValue(value)} from "${value.resource.name}"${each}`;
  }
  if (value.kind !== 'scalar') return describeValue(value);
  if (typeof value.value === 'string') return `the text ${quote(value.value)}`;
  return `the ${value.float ? 'decimal number' : typeof value.value} ${value.value}`;
}

function fixesFor(slot: Slot, value: Value, { sources }: Model): Fix[] {
  const { schema, site } = slot;
  const literal = value.via === undefined && site.node?.kind === value.kind;
  const written = toData(site.node);
  if (schema.type === 'list' && fits(value, schema.item ?? ANY_VALUE)) {
    if (literal && typeof written === 'string' && written.includes(',')) {
      const items = written.split(',').map((item) => item.trim());
      return setValue(site, items, 'split', 'Make it a list of its comma-separated parts', 'review');
    }
    if (written === '') return setValue(site, [], 'wrap', 'Make it an empty list', 'safe');
    const evident = value.kind === 'id' || (literal && (value.kind === 'scalar' || schema.item?.type === 'map'));
    return setValue(site, [written], 'wrap', 'Make it a list of one item', evident ? 'safe' : 'review');
  }
  if (!literal || !site.node) return [];
  if (value.kind === 'list' && value.items.length === 1 && Array.isArray(written) && fits(value.items[0], schema)) {
    return setValue(site, written[0], 'unwrap', 'Take the one item out of its list', 'safe');
  }
  if (value.kind !== 'scalar') return [];
  const text = sources.text(site.file)?.slice(site.node.range.start, site.node.range.end);
  if (schema.type === 'string' && text) return setValue(site, text, 'quote', `Quote it as "${text}"`, 'safe');
  const boolean = schema.type === 'boolean' ? looseBoolean(value.value) : undefined;
  return boolean === undefined ? [] : setValue(site, boolean, 'boolean', `Write it as ${boolean}`, 'safe');
}

/** Heat hands a list to a template as one string. It can join strings, or flatten maps, and nothing else. */
function unjoinable(slot: Slot): Finding[] {
  const { value, schema } = slot;
  if (value?.kind !== 'list' || schema.type !== 'list' || !schema.converts) return [];
  const [first] = value.items;
  const flattens = first !== undefined && typeOf(first) === 'map';
  const allowed = flattens || (first && typeOf(first) === 'any') ? ['map', 'any'] : ['any'];
  if (!flattens) allowed.push('string', 'null');
  return value.items.flatMap((item, index) => {
    if (allowed.includes(typeOf(item))) return [];
    const child = childSlot(slot, index, ANY_VALUE, item);
    const quotable =
      !flattens && !child.brought && child.site.node?.kind === 'scalar' && item.kind === 'scalar' && !item.float;
    return findingAt(child, child.site, {
      message: `${subjectOf(child)} must be ${flattens ? 'a map, like the first item' : 'a string'}, as Heat joins the list with commas for the template, but is ${describe(item)}.`,
      related: declarationOf(slot),
      fixes: quotable ? setValue(child.site, String(item.value), 'quote', 'Quote it', 'safe') : [],
      ...(item.kind === 'attribute' && { severity: 'warning' }),
    });
  });
}
