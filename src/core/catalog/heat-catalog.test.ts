import { expect, test } from 'vitest';
import { heatCatalog } from './heat-catalog.ts';
import { HEAT_SUMMARIES } from './heat-summaries.ts';

test('every type has a summary, and every summary a type', () => {
  expect(Object.keys(HEAT_SUMMARIES).sort()).toEqual([...heatCatalog.names()].sort());
});

test('a type has its nested schema, renames and attributes', () => {
  const port = heatCatalog.get('OS::Neutron::Port');
  expect(port).toMatchObject({ service: 'Neutron', className: 'Port', nullIdInValidation: true, snapshots: false });
  expect(port?.renames).toContainEqual({ from: ['fixed_ips', 'subnet_id'], to: ['fixed_ips', 'subnet'] });
  expect(port?.properties.get('fixed_ips')?.item?.properties?.get('ip_address')).toMatchObject({
    type: 'string',
    constraints: [{ kind: 'custom', name: 'ip_addr' }],
  });
  expect(port?.attributes.get('fixed_ips')?.type).toBe('list');
  expect(heatCatalog.get('OS::Neutron::Net')?.properties.get('shared')?.default).toBe(false);
});

test('later releases add to Heat 19 and take nothing away', () => {
  expect(heatCatalog.get('OS::Aodh::PrometheusAlarm')?.newer).toBe(true);
  expect(heatCatalog.get('OS::Neutron::SecurityGroup')?.properties.get('stateful')?.newer).toBe(true);
  const retired = heatCatalog.get('OS::Neutron::LBaaS::Pool');
  expect(retired).toMatchObject({ support: 'hidden', retired: true, openProperties: false });
  expect(retired?.properties.get('lb_algorithm')?.required).toBe(true);
});

test('the bundled provider templates are ordinary types', () => {
  expect(heatCatalog.get('AWS::CloudWatch::Alarm')?.properties.get('AlarmActions')?.converts).toBe(true);
  expect(heatCatalog.get('AWS::RDS::DBInstance')?.attributes.has('Endpoint.Port')).toBe(true);
});

test.each(['__proto__', 'constructor', 'OS::Quantum::Net'])('%s is not a type', (name) => {
  expect(heatCatalog.get(name)).toBeUndefined();
});
