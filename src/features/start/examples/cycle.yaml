heat_template_version: 2021-04-16

description: An API and its cache, whose security groups admit each other.

resources:
  api_group:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        - protocol: tcp
          port_range_min: 443
          port_range_max: 443
        # The cache tells the API when an entry expires.
        - protocol: tcp
          port_range_min: 9000
          port_range_max: 9000
          remote_mode: remote_group_id
          remote_group_id: { get_resource: cache_group }

  cache_group:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        # Only the API may read the cache.
        - protocol: tcp
          port_range_min: 6379
          port_range_max: 6379
          remote_mode: remote_group_id
          remote_group_id: { get_resource: api_group }

  api_port:
    type: OS::Neutron::Port
    properties:
      network: private
      security_groups: [{ get_resource: api_group }]

  api:
    type: OS::Nova::Server
    properties:
      image: debian-12
      flavor: m1.small
      networks:
        - port: { get_resource: api_port }

  cache_port:
    type: OS::Neutron::Port
    properties:
      network: private
      security_groups: [{ get_resource: cache_group }]

  cache:
    type: OS::Nova::Server
    properties:
      image: debian-12
      flavor: m1.small
      networks:
        - port: { get_resource: cache_port }
