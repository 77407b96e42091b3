import type { Data } from '../../../src/core/index.ts';
import { type Generator, hot, NEW_VERSIONS } from './sample.ts';

/** Every type that takes part in an implicit edge, wired by references, parameters, attributes and literal names. */
export const networksSample: Generator = (random) => {
  const resources: Record<string, Data> = {};
  const names: Record<string, string[]> = {};
  const to = (kind: string): Data => {
    const name = random.pick(names[kind] ?? ['outside']);
    if (name !== 'outside' && random.chance(0.7)) return { get_resource: name };
    if (name !== 'outside' && random.chance(0.2)) return { get_attr: [name, 'show', 'id'] };
    return random.pick<Data>([name, 'public', { get_param: 'external' }, { get_param: 'unset' }]);
  };
  const oldOrNew = (key: string, kind = key) => ({ [random.chance(0.25) ? `${key}_id` : key]: to(kind) });
  const add = (kind: string, type: string, most: number, properties: () => Data): void => {
    for (const name of random.list(most > 2 ? 1 : 0, Math.min(most, 2), (index) => `${kind}${index}`)) {
      resources[name] = { type, properties: properties() };
      names[kind] = [...(names[kind] ?? []), name];
    }
  };
  const neutron = (type: string): string => `OS::${random.chance(0.08) ? 'Quantum' : 'Neutron'}::${type}`;
  const fixedIp = (): Data => (random.chance(0.8) ? oldOrNew('subnet') : { ip_address: '10.0.0.9' });
  const route = { destination: '10.9.0.0/24', nexthop: '10.0.0.2' };

  add('network', neutron('Net'), 3, () => ({}));
  add('subnet', neutron('Subnet'), 3, () => ({ ...oldOrNew('network'), cidr: '10.0.0.0/24' }));
  add('router', neutron('Router'), 2, () => random.maybe(0.6, { external_gateway_info: { network: to('network') } }));
  add('port', neutron('Port'), 2, () => ({
    ...oldOrNew('network'),
    ...random.maybe(0.6, { fixed_ips: random.list(0, 2, fixedIp) }),
  }));
  add('interface', neutron('RouterInterface'), 2, () => ({
    ...oldOrNew('router'),
    ...oldOrNew(random.chance(0.8) ? 'subnet' : 'port'),
  }));
  add('gateway', neutron('RouterGateway'), 1, () => ({ router_id: to('router'), ...oldOrNew('network') }));
  add('address', neutron('FloatingIP'), 2, () => ({
    ...oldOrNew('floating_network', 'network'),
    ...random.maybe(0.7, { port_id: to('port') }),
  }));
  add('binding', neutron('FloatingIPAssociation'), 1, () => ({ floatingip_id: to('address'), port_id: to('port') }));
  add('forward', neutron('FloatingIPPortForward'), 1, () => ({
    floating_ip: to('address'),
    internal_port: to('port'),
    internal_ip_address: '10.0.0.9',
    external_port: 22,
    protocol: 'tcp',
  }));
  add('route', neutron('ExtraRoute'), 1, () => ({ router_id: to('router'), ...route }));
  add('routes', neutron('ExtraRouteSet'), 1, () => ({ router: to('router'), routes: [route] }));
  add('server', 'OS::Nova::Server', 2, () => ({
    flavor: 'small',
    image: 'linux',
    networks: random.list(0, 2, () => {
      const key = random.pick(['network', 'uuid', 'port', 'subnet']);
      return { [key]: to(key === 'uuid' ? 'network' : key) };
    }),
  }));
  const all = Object.keys(resources);
  for (const name of random.list(0, 2, () => random.pick(all))) {
    const extra = random.chance(0.8) ? { depends_on: random.pick(all) } : { external_id: 'existing' };
    resources[name] = Object.assign({}, resources[name], extra);
  }
  const parameters = { external: { type: 'string', default: 'public' }, unset: { type: 'string' } };
  return { template: hot(random.pick(NEW_VERSIONS), { parameters, resources }) };
};
