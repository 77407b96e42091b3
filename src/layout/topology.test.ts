import { expect, test } from 'vitest';
import { analyze, type StackView } from '../core/index.ts';
import { overlaps } from './geometry.ts';
import { containerAt, topologyOf } from './topology.ts';

const text = `heat_template_version: 2021-04-16
resources:
  net: { type: OS::Neutron::Net }
  subnet: { type: OS::Neutron::Subnet, properties: { network: { get_resource: net } } }
  port:
    type: OS::Neutron::Port
    properties: { network: { get_resource: net }, fixed_ips: [{ subnet: { get_resource: subnet } }] }
  web: { type: OS::Nova::Server, properties: { networks: [{ port: { get_resource: port } }] } }
  db: { type: OS::Nova::Server, properties: { networks: [{ network: { get_resource: net } }] } }
  address: { type: OS::Neutron::FloatingIP, properties: { port_id: { get_resource: port } } }
  disk: { type: OS::Cinder::Volume }
`;

test('each resource is drawn in the innermost box that it names, itself or through its port', () => {
  const stack = analyze({ files: [{ path: 'a.yaml', text }], entry: 'a.yaml' }).stacks[0] as StackView;
  const topology = topologyOf(stack, { width: 160, height: 42 }, 1);
  const cards = [...topology.places].filter(([name]) => !topology.containers.has(name));
  expect(Object.fromEntries(cards.map(([name, box]) => [name, containerAt(topology, box)]))).toEqual({
    port: 'subnet',
    web: 'subnet',
    db: 'net',
    address: undefined,
    disk: undefined,
  });
  expect(cards.filter(([, a]) => cards.some(([, b]) => a !== b && overlaps(a, b)))).toEqual([]);
});
