import { expect, test } from 'vitest';
import { readTypeFile } from './custom-types.ts';

const shown = (name: string, properties: object = {}) =>
  JSON.stringify({
    resource_type: name,
    properties,
    attributes: { address: { description: 'Has a } and a ".', type: 'string' }, show: {} },
    support_status: { status: 'DEPRECATED' },
  });

test('reads a schema to any depth', () => {
  const size = { type: 'integer', required: true, immutable: true, constraints: [{ range: { min: 1 } }] };
  const disks = { type: 'list', update_allowed: true, schema: { '*': { type: 'map', schema: { size } } } };
  const file = readTypeFile(shown('Acme::Cloud::Box', { disks }));
  const type = file.ok ? file.types[0] : undefined;
  expect(type).toMatchObject({ name: 'Acme::Cloud::Box', service: 'Cloud', support: 'deprecated' });
  expect(type?.attributes.get('show')?.type).toBe('any');
  expect(type?.properties.get('disks')?.update).toBe('in-place');
  expect(type?.properties.get('disks')?.item?.properties?.get('size')).toMatchObject({
    required: true,
    update: 'refused',
    constraints: [{ kind: 'range', min: 1 }],
  });
});

test.each([`${shown('A::B')}\n${shown('A::C')}\n`, `[${shown('A::B')}, ${shown('A::C')}]`])('reads several', (text) => {
  expect(readTypeFile(text)).toMatchObject({ types: [{ name: 'A::B' }, { name: 'A::C' }] });
});

test.each([
  ['', 'no type'],
  [`${shown('A::B')}\n\nresource_type: A::C`, 'line 3 is not JSON'],
  ['[{"Resource Type": "A::B"}]', 'entry 1 lacks'],
  [shown('A::B', { size: { type: 'huge' } }), 'A::B: properties.size.type'],
  [shown('A::B', { size: { type: 'string', constraints: [{ odd: 1 }] } }), 'constraints[0]'],
])('refuses %j', (text, reason) => {
  expect(readTypeFile(text)).toEqual({ ok: false, reason: expect.stringContaining(reason) });
});

test('a listing of a built-in type keeps the old names that it leaves out', () => {
  const file = readTypeFile(shown('OS::Neutron::Port', { network: { type: 'string' }, hints: { type: 'map' } }));
  const port = file.ok ? file.types[0] : undefined;
  expect([...(port?.properties.keys() ?? [])]).toEqual(['network_id', 'replacement_policy', 'network', 'hints']);
  expect(port?.nullIdInValidation).toBe(true);
});
