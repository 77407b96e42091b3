heat_template_version: 2021-04-16

description: Web, application and database servers on a private network.

parameters:
  image:
    type: string
    default: debian-12
  flavor:
    type: string
    default: m1.small
  public_network:
    type: string
    description: The external network that holds floating IPs.
    default: public
  keep_data:
    type: boolean
    description: Put the database on a volume of its own.
    default: true

conditions:
  with_volume: { get_param: keep_data }

resources:
  network:
    type: OS::Neutron::Net

  subnet:
    type: OS::Neutron::Subnet
    properties:
      network: { get_resource: network }
      cidr: 10.20.0.0/24

  router:
    type: OS::Neutron::Router
    properties:
      external_gateway_info:
        network: { get_param: public_network }

  uplink:
    type: OS::Neutron::RouterInterface
    properties:
      router: { get_resource: router }
      subnet: { get_resource: subnet }

  # Each tier admits only the one in front of it.
  web_group:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        - protocol: tcp
          port_range_min: 443
          port_range_max: 443

  app_group:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        - protocol: tcp
          port_range_min: 8080
          port_range_max: 8080
          remote_mode: remote_group_id
          remote_group_id: { get_resource: web_group }

  db_group:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        - protocol: tcp
          port_range_min: 5432
          port_range_max: 5432
          remote_mode: remote_group_id
          remote_group_id: { get_resource: app_group }

  web_port:
    type: OS::Neutron::Port
    properties:
      network: { get_resource: network }
      fixed_ips:
        - subnet: { get_resource: subnet }
      security_groups: [{ get_resource: web_group }]

  web:
    type: OS::Nova::Server
    depends_on: app
    properties:
      image: { get_param: image }
      flavor: { get_param: flavor }
      networks:
        - port: { get_resource: web_port }

  app_port:
    type: OS::Neutron::Port
    properties:
      network: { get_resource: network }
      fixed_ips:
        - subnet: { get_resource: subnet }
      security_groups: [{ get_resource: app_group }]

  app:
    type: OS::Nova::Server
    depends_on: db
    properties:
      image: { get_param: image }
      flavor: { get_param: flavor }
      networks:
        - port: { get_resource: app_port }

  db_port:
    type: OS::Neutron::Port
    properties:
      network: { get_resource: network }
      fixed_ips:
        - subnet: { get_resource: subnet }
      security_groups: [{ get_resource: db_group }]

  db:
    type: OS::Nova::Server
    properties:
      image: { get_param: image }
      flavor: { get_param: flavor }
      networks:
        - port: { get_resource: db_port }

  db_volume:
    type: OS::Cinder::Volume
    condition: with_volume
    properties:
      size: 20

  db_mount:
    type: OS::Cinder::VolumeAttachment
    condition: with_volume
    properties:
      instance_uuid: { get_resource: db }
      volume_id: { get_resource: db_volume }

  web_address:
    type: OS::Neutron::FloatingIP
    properties:
      floating_network: { get_param: public_network }
      port_id: { get_resource: web_port }

outputs:
  address:
    description: Where the site answers.
    value: { get_attr: [web_address, floating_ip_address] }
