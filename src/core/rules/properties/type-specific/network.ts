import { isIpv6 } from '../constraints/addresses.ts';
import {
  atLeastOne,
  atMostOne,
  type Check,
  type CheckTable,
  eachOf,
  exactlyOne,
  forbiddenWhen,
  has,
  inside,
  is,
  needs,
  notAbove,
  onlyWhen,
  refuse,
  requiredWhen,
  someQuota,
  textOf,
  when,
} from './check.ts';

/** Heat reads this one address leniently, as `inet_aton` does. */
function isGateway(text: string): boolean {
  if (text === '' || text === '~' || isIpv6(text.replace(/%.{1,15}$/, ''))) return true;
  const parts = text.split(/\s/)[0]?.split('.') ?? [];
  const fits = (part: string, index: number) => Number(part) < 256 ** (index === parts.length - 1 ? 4 - index : 1);
  return parts.length <= 4 && parts.every((part, index) => /^(\d+|0x[\da-f]+)$/i.test(part) && fits(part, index));
}

/** Other Neutron types run this check too, and drop its result. */
const valueSpecs: Check = (owner) =>
  owner
    .get('value_specs')
    .fields()
    .filter(({ name }) => ['shared', 'tenant_id'].includes(name) || owner.fields().some((own) => own.name === name))
    .map((spec) => ({ message: `"${spec.name}" cannot be set through "value_specs"`, fields: [spec] }));

const LOAD_BALANCER_PARTS: CheckTable = {
  L7Policy: [
    forbiddenWhen('redirect_pool', 'action', 'REJECT', 'REDIRECT_TO_URL'),
    forbiddenWhen('redirect_url', 'action', 'REJECT', 'REDIRECT_TO_POOL'),
    requiredWhen('redirect_pool', 'action', 'REDIRECT_TO_POOL'),
    requiredWhen('redirect_url', 'action', 'REDIRECT_TO_URL'),
  ],
  L7Rule: [requiredWhen('key', 'type', 'HEADER', 'COOKIE')],
  Listener: [
    atLeastOne('loadbalancer', 'default_pool'),
    requiredWhen('default_tls_container_ref', 'protocol', 'TERMINATED_HTTPS'),
  ],
  Pool: [
    atLeastOne('listener', 'loadbalancer'),
    inside(
      'session_persistence',
      requiredWhen('cookie_name!', 'type', 'APP_COOKIE'),
      forbiddenWhen('cookie_name!', 'type', 'SOURCE_IP'),
    ),
  ],
};

export const NETWORK_CHECKS: CheckTable = {
  ...Object.fromEntries(
    Object.entries(LOAD_BALANCER_PARTS).flatMap(([part, checks]) => [
      [`OS::Octavia::${part}`, checks],
      [`OS::Neutron::LBaaS::${part}`, checks],
    ]),
  ),
  'OS::Octavia::Quota': [someQuota],
  'OS::Neutron::Quota': [someQuota],
  'OS::Neutron::Pool': [
    inside('vip', inside('session_persistence', requiredWhen('cookie_name!', 'type', 'APP_COOKIE'))),
  ],
  'OS::Neutron::FloatingIP': [needs('fixed_ip_address', 'port_id')],
  'OS::Neutron::NetworkGateway': [
    eachOf(
      'connections',
      requiredWhen('segmentation_id', 'segmentation_type', 'vlan'),
      forbiddenWhen('segmentation_id!', 'segmentation_type', 'flat'),
    ),
  ],
  'OS::Neutron::Net': [valueSpecs],
  'OS::Neutron::Firewall': [valueSpecs],
  'OS::Neutron::Port': [atMostOne('fixed_ips!', 'no_fixed_ips!')],
  'OS::Neutron::ProviderNet': [onlyWhen('segmentation_id!', 'network_type', 'vlan')],
  'OS::Neutron::RBACPolicy': [
    refuse(
      (policy) =>
        !is(policy, 'action', null, 'access_as_shared') &&
        !(is(policy, 'action', 'access_as_external') && is(policy, 'object_type', 'network')),
      '"action" must be access_as_shared, or access_as_external for a network',
      'action',
    ),
  ],
  'OS::Neutron::Router': [
    atMostOne('distributed!', 'l3_agent_id!'),
    atMostOne('distributed!', 'l3_agent_ids!'),
    atMostOne('distributed!', 'ha!'),
    refuse(
      (router) =>
        !has(router, 'ha!') && router.get('l3_agent_ids').items().length + Number(has(router, 'l3_agent_id!')) > 1,
      'a router that is not "ha" can have only one L3 agent',
      'l3_agent_ids',
    ),
  ],
  'OS::Neutron::RouterInterface': exactlyOne('subnet', 'port'),
  'OS::Neutron::SecurityGroup': [
    refuse((group) => is(group, 'name', 'default'), 'the name "default" is reserved', 'name'),
  ],
  'OS::Neutron::SecurityGroupRule': [
    atMostOne('remote_group', 'remote_ip_prefix'),
    when((rule) => !is(rule, 'protocol', 'icmp', 'icmpv6', 'ipv6-icmp'), notAbove('port_range_min', 'port_range_max')),
  ],
  'OS::Neutron::Segment': [
    requiredWhen('physical_network', 'network_type', 'flat', 'vlan'),
    requiredWhen('segmentation_id', 'network_type', 'vlan'),
    forbiddenWhen('segmentation_id', 'network_type', 'local', 'flat'),
    forbiddenWhen('physical_network', 'network_type', 'vxlan', 'gre', 'geneve'),
    refuse(
      (segment) => is(segment, 'network_type', 'vlan') && Number(segment.get('segmentation_id').value()) > 4094,
      'the "segmentation_id" of a VLAN is at most 4094',
      'segmentation_id',
    ),
  ],
  'OS::Neutron::Subnet': [
    ...exactlyOne('cidr!', 'subnetpool'),
    atMostOne('cidr!', 'prefixlen!'),
    forbiddenWhen('ipv6_ra_mode!', 'ip_version', 4),
    forbiddenWhen('ipv6_address_mode!', 'ip_version', 4),
    refuse(
      (subnet) =>
        has(subnet, 'ipv6_ra_mode!') &&
        has(subnet, 'ipv6_address_mode!') &&
        !is(subnet, 'ipv6_ra_mode', textOf(subnet, 'ipv6_address_mode')),
      '"ipv6_ra_mode" and "ipv6_address_mode" must be the same',
      'ipv6_ra_mode',
      'ipv6_address_mode',
    ),
    refuse((subnet) => !isGateway(textOf(subnet, 'gateway_ip')), '"gateway_ip" must be an IP address', 'gateway_ip'),
  ],
  'OS::Neutron::SubnetPool': [
    notAbove('min_prefixlen!', 'max_prefixlen!'),
    notAbove('default_prefixlen!', 'max_prefixlen!'),
    notAbove('min_prefixlen!', 'default_prefixlen!'),
  ],
  'OS::Designate::Zone': [requiredWhen('email!', 'type', 'PRIMARY'), requiredWhen('masters!', 'type', 'SECONDARY')],
  'AWS::EC2::EIPAssociation': [
    ...exactlyOne('EIP!', 'AllocationId!'),
    needs('EIP!', 'InstanceId!'),
    atLeastOne('InstanceId!', 'NetworkInterfaceId!'),
  ],
  'AWS::ElasticLoadBalancing::LoadBalancer': [inside('HealthCheck', notAbove('Timeout', 'Interval'))],
};
