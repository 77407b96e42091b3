import {
  atLeastOne,
  atMostOne,
  type Check,
  type CheckTable,
  eachOf,
  exactlyOne,
  type Field,
  has,
  inside,
  is,
  onlyWhen,
  onSomeClouds,
  refuse,
  someQuota,
  textOf,
  when,
} from './check.ts';

const BOOT_SOURCES = ['volume_id', 'snapshot_id', 'image'];

/** What the version 2 mappings boot from. One with no index counts as the first disk. */
function bootSources(server: Field): Field[] {
  return server
    .get('block_device_mapping_v2')
    .items()
    .filter((mapping) => is(mapping, 'boot_index', null, 0))
    .flatMap((mapping) => BOOT_SOURCES.filter((key) => has(mapping, key)).map((key) => mapping.get(key)));
}

const cannotBoot = (server: Field): boolean =>
  !has(server, 'image') &&
  bootSources(server).length === 0 &&
  !server
    .get('block_device_mapping')
    .items()
    .some((mapping) => is(mapping, 'device_name', 'vda'));

const oneBootSource: Check = (server) => {
  const fields = [...bootSources(server), ...(has(server, 'image') ? [server.get('image')] : [])];
  const message = 'it has several sources to boot from; keep one, or give the other disks a "boot_index" of -1';
  return fields.length > 1 ? [{ message, fields }] : [];
};

const groupsWithPort: Check = (server) => {
  const networks = has(server, 'security_groups!') ? server.get('networks').items() : [];
  const port = networks.find((network) => has(network, 'port'))?.get('port');
  const message = '"security_groups" cannot be used with a "port" in "networks"; put the groups on the port';
  return port ? [{ message, fields: [server.get('security_groups'), port] }] : [];
};

const SERVER: Check[] = [
  atMostOne('block_device_mapping!', 'block_device_mapping_v2!'),
  eachOf('block_device_mapping', ...exactlyOne('volume_id', 'snapshot_id')),
  eachOf(
    'block_device_mapping_v2',
    atLeastOne(...BOOT_SOURCES, 'swap_size', 'ephemeral_size!', 'ephemeral_format'),
    when((mapping) => has(mapping, 'ephemeral_size!'), atMostOne(...BOOT_SOURCES, 'swap_size', 'ephemeral_size')),
    when((mapping) => !has(mapping, 'ephemeral_size!'), atMostOne(...BOOT_SOURCES, 'swap_size', 'ephemeral_format')),
  ),
  refuse(cannotBoot, 'it has nothing to boot from; give an "image", or a bootable volume in a block device mapping'),
  oneBootSource,
  eachOf(
    'networks',
    atLeastOne('network', 'port', 'subnet', 'allocate_network!'),
    refuse(
      (network) => has(network, 'allocate_network!') && network.fields().filter((field) => field.isSet()).length > 1,
      '"allocate_network" must be the only key of its entry',
      'allocate_network',
    ),
    // Under its new name a null becomes an empty string, which counts as given; under the old one it does not.
    refuse(
      (network) =>
        network.get('uuid').isPending() &&
        network.get('network').isPending() &&
        !['port', 'subnet', 'allocate_network!'].some((key) => has(network, key)),
      'Heat takes "uuid" as not given until the network exists; write "network" instead',
      'uuid',
    ),
    atMostOne('fixed_ip!', 'port'),
    refuse(
      (network) =>
        has(network, 'floating_ip') && has(network, 'network') && !has(network, 'port') && !has(network, 'subnet'),
      '"floating_ip" needs a "port" or a "subnet", not only a "network"',
      'floating_ip',
    ),
  ),
  refuse(
    (server) => {
      const networks = server.get('networks').items();
      return networks.length > 1 && networks.some((network) => has(network, 'allocate_network!'));
    },
    'an entry with "allocate_network" must be the only one in "networks"',
    'networks',
  ),
  groupsWithPort,
  onSomeClouds(
    refuse(
      (server) => has(server, 'personality!'),
      'Heat refuses "personality" where Nova has API 2.57 (Queens) or later; write the files with user data',
      'personality',
    ),
  ),
];

const VOLUME_SOURCES = ['snapshot_id!', 'source_volid!', 'image!'];

const HAS_SNAPSHOTS = eachOf('BlockDeviceMappings', atLeastOne('Ebs!'), inside('Ebs', atLeastOne('SnapshotId!')));

export const COMPUTE_CHECKS: CheckTable = {
  'OS::Nova::Server': SERVER,
  'OS::Nova::Quota': [someQuota],
  'OS::Nova::KeyPair': [
    onSomeClouds(
      refuse(
        (pair) => !has(pair, 'public_key!'),
        'Heat 19 refuses a key pair with no "public_key" where Nova has API 2.92 (Zed) or later',
      ),
    ),
  ],
  'OS::Cinder::Volume': [
    when(
      (volume) => !has(volume, 'backup_id!'),
      when((volume) => !is(volume, 'size', 0), atMostOne(...VOLUME_SOURCES)),
      atLeastOne('size', 'snapshot_id!', 'source_volid!'),
    ),
  ],
  'OS::Cinder::VolumeType': [onlyWhen('projects!', 'is_public', false)],
  'OS::Cinder::Quota': [someQuota],
  'OS::Zun::Container': [
    refuse(
      (container) => !/^(|no|always|unless-stopped|on-failure(:[^:]*)?)$/.test(textOf(container, 'restart_policy')),
      '"restart_policy" must be no, always, unless-stopped, on-failure or on-failure:COUNT',
      'restart_policy',
    ),
    eachOf('mounts', atLeastOne('volume_id', 'volume_size'), atMostOne('volume_id!', 'volume_size!')),
    eachOf('networks', atLeastOne('network', 'port'), atMostOne('fixed_ip!', 'port')),
  ],
  'AWS::EC2::Instance': [
    atMostOne('SecurityGroups!', 'NetworkInterfaces!'),
    atMostOne('SecurityGroupIds!', 'NetworkInterfaces!'),
    HAS_SNAPSHOTS,
  ],
  'AWS::AutoScaling::LaunchConfiguration': [
    HAS_SNAPSHOTS,
    atLeastOne('ImageId!', 'InstanceId!'),
    atLeastOne('InstanceType!', 'InstanceId!'),
  ],
};
