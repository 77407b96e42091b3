heat_template_version: 2021-04-16

description: An application that starts before its database is ready.

resources:
  db_handle:
    type: OS::Heat::WaitConditionHandle

  db:
    type: OS::Nova::Server
    properties:
      image: debian-12
      flavor: m1.small
      networks:
        - network: private
      user_data_format: RAW
      user_data:
        str_replace:
          template: |
            #!/bin/sh
            apt-get update && apt-get install -y postgresql
            $notify --data-binary '{"status": "SUCCESS"}'
          params:
            $notify: { get_attr: [db_handle, curl_cli] }

  db_ready:
    type: OS::Heat::WaitCondition
    properties:
      handle: { get_resource: db_handle }
      timeout: 900

  app:
    type: OS::Nova::Server
    # The fault: db is complete as soon as it boots, long before
    # PostgreSQL runs. This server should wait for db_ready.
    depends_on: db
    properties:
      image: debian-12
      flavor: m1.small
      networks:
        - network: private
      user_data_format: RAW
      user_data:
        str_replace:
          template: |
            #!/bin/sh
            /opt/shop/migrate --database $db_address
          params:
            $db_address: { get_attr: [db, networks, private, 0] }
