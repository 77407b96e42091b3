import { isAddress, isCidr, isDnsName, isMacAddress } from './addresses.ts';
import { isCronExpression, isTimeZone, parseIsoTime } from './times.ts';

type LocalConstraint = { wants: string; accepts: (text: string) => boolean };

const orEmpty = (accepts: (text: string) => boolean) => (text: string) => text === '' || accepts(text);

/** The named constraints that Heat decides without asking the cloud. */
export const LOCAL_CONSTRAINTS: ReadonlyMap<string, LocalConstraint> = new Map(
  Object.entries({
    ip_addr: { wants: 'an IP address', accepts: isAddress },
    net_cidr: { wants: 'a network such as 10.0.0.0/24', accepts: isCidr },
    ip_or_cidr: { wants: 'an IP address or a network', accepts: (text: string) => isAddress(text) || isCidr(text) },
    mac_addr: { wants: 'a MAC address', accepts: isMacAddress },
    dns_name: { wants: 'a DNS name of lower-case letters, digits and hyphens', accepts: orEmpty(isDnsName) },
    rel_dns_name: {
      wants: 'a lower-case DNS name with no final dot',
      accepts: orEmpty((text) => isDnsName(text) && !text.endsWith('.') && text.length <= 252),
    },
    dns_domain: {
      wants: 'a lower-case DNS domain that ends in a dot',
      accepts: orEmpty((text) => isDnsName(text) && text.endsWith('.')),
    },
    iso_8601: { wants: 'an ISO 8601 date or time', accepts: (text: string) => parseIsoTime(text) !== undefined },
    expiration: {
      wants: 'an ISO 8601 time in the future',
      accepts: orEmpty((text) => (parseIsoTime(text.trim()) ?? 0) > Date.now()),
    },
    cron_expression: { wants: 'a cron expression', accepts: orEmpty(isCronExpression) },
    timezone: { wants: 'a time zone such as Europe/Paris', accepts: orEmpty(isTimeZone) },
  }),
);

/** What each service can be asked for. A cloud may install more. */
const LOOK_UPS = {
  barbican: 'container secret',
  blazar: 'reservation',
  cinder: 'backup qos_specs snapshot volume vtype',
  designate: 'zone',
  glance: 'image',
  ironic: 'node portgroup',
  keystone: 'domain group project region role service user',
  magnum: 'cluster_template',
  manila: 'share_network share_snapshot share_type',
  mistral: 'workflow',
  monasca: 'notification',
  neutron:
    'address_scope flow_classifier lb.provider lbaas.listener lbaas.loadbalancer lbaas.pool lbaas.provider network ' +
    'port port_pair port_pair_group qos_policy router security_group segment subnet subnetpool taas.tap_flow ' +
    'taas.tap_service',
  nova: 'flavor host keypair network server',
  octavia: 'availabilityzone availabilityzoneprofile flavor flavorprofile l7policy listener loadbalancer pool',
  sahara: 'cluster cluster_template data_source image job_binary job_type plugin',
  senlin: 'cluster policy policy_type profile profile_type',
  trove: 'flavor',
  zaqar: 'queue',
};

export const CONSTRAINT_NAMES: ReadonlySet<string> = new Set([
  ...LOCAL_CONSTRAINTS.keys(),
  'json_string',
  'test_constr',
  ...Object.entries(LOOK_UPS).flatMap(([service, names]) => names.split(' ').map((name) => `${service}.${name}`)),
]);
