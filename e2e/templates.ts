export const SMALL = `heat_template_version: 2021-04-16
resources:
  # The private side.
  net:
    type: OS::Neutron::Net
  port:
    type: OS::Neutron::Port   # keep this
    properties:
      network: { get_resource: net }
  disk:
    type: OS::Cinder::Volume
    properties:
      size: 10
`;

export const PARENT = `heat_template_version: 2021-04-16
resources:
  tier:
    type: lib/tier.yaml
`;

export const CHILD = `heat_template_version: 2021-04-16
resources:
  inner_net:
    type: OS::Neutron::Net
  inner_port:
    type: OS::Neutron::Port
    properties:
      network: { get_resource: inner_nett }
`;

/** Servers that name only ports, which Heat makes wait for every subnet. */
export function fleet(size: number): string {
  const units = Array.from(
    { length: size },
    (_, index) => `  net${index}: { type: OS::Neutron::Net }
  subnet${index}:
    type: OS::Neutron::Subnet
    properties: { network: { get_resource: net${index} }, cidr: 10.${index}.0.0/24 }
  port${index}:
    type: OS::Neutron::Port
    properties: { network: { get_resource: net${index} } }
  server${index}:
    type: OS::Nova::Server
    properties: { image: i, flavor: f, networks: [{ port: { get_resource: port${index} } }] }
`,
  );
  return `heat_template_version: 2021-04-16\nresources:\n${units.join('')}`;
}
