import type { Project } from '../core/index.ts';

const CELL = `
  net#: {type: OS::Neutron::Net}
  subnet#:
    type: OS::Neutron::Subnet
    properties: {network: {get_resource: net#}, cidr: 10.0.#.0/24}
  port#:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: net#}
  server#:
    type: OS::Nova::Server
    depends_on: subnet#
    properties:
      image: {get_param: image}
      flavor: small
      name: {get_attr: [port#, name]}
      networks:
        - port: {get_resource: port#}`;

/** Code takes several times as long on its first run, as it has to be compiled. Running it on this, while idle, pays that early. */
export function warmUpProject(): Project {
  const cells = [...'0123456'].map((number) => CELL.replaceAll('#', number)).join('');
  const text = `heat_template_version: 2018-08-31\nparameters:\n  image: {type: string}\nresources:${cells}\n`;
  return { entry: 'main.yaml', files: [{ path: 'main.yaml', text }] };
}
