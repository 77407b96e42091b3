/** A network with a way out, for the rules' examples. */
export const ROUTED_NETWORK = `resources:
  net:
    type: OS::Neutron::Net
  subnet:
    type: OS::Neutron::Subnet
    properties: { network: { get_resource: net }, cidr: 10.0.0.0/24 }
  router:
    type: OS::Neutron::Router
    properties: { external_gateway_info: { network: public } }
  uplink:
    type: OS::Neutron::RouterInterface
    properties: { router: { get_resource: router }, subnet: { get_resource: subnet } }
`;

export const AFTER_UPLINK = '\n    depends_on: uplink';
