import {
  atLeastOne,
  type Check,
  type CheckTable,
  eachOf,
  exactlyOne,
  type Field,
  forbiddenWhen,
  has,
  is,
  needs,
  notAbove,
  onlyWhen,
  onSomeClouds,
  refuse,
  repeats,
  requiredWhen,
  textOf,
  valuesOf,
  when,
} from './check.ts';

const KEY_ORDER = ['algorithm', 'bit_length', 'mode', 'payload_content_type', 'expiration'];
const CERTIFICATE_ORDER = ['request_type', 'subject_dn', 'source_container_ref', 'ca_id', 'profile', 'request_data'];

const sumOf = (list: Field, key: string): number =>
  list.items().reduce((sum, item) => sum + Number(item.get(key).value()), 0);

/** Python's decoder skips foreign characters, and fails only on a wrong length. */
function isBase64(text: string): boolean {
  const [, digits = '', padding = ''] = /^([^=]*)(.*)$/.exec(text.replace(/[^A-Za-z0-9+/=]/g, '')) ?? [];
  return digits.length % 4 === 0 || (digits.length % 4 > 1 && (digits.length % 4) + padding.length >= 4);
}

const ROLES = [eachOf('roles', ...exactlyOne('project', 'domain'))];

const DISTINCT_REFERENCES = [
  refuse(
    (container) => repeats(valuesOf(container.fields().filter((field) => field.name !== 'name' && field.isSet()))),
    'each reference must name a different secret',
  ),
];

const SAME_FORMATS = refuse(
  (image) =>
    is(image, 'container_format', 'ami', 'ari', 'aki') && !is(image, 'disk_format', textOf(image, 'container_format')),
  '"disk_format" must equal a "container_format" of ami, ari or aki',
  'disk_format',
  'container_format',
);

function scalingSizes(min: string, max: string, desired: string): Check[] {
  return [
    notAbove(min, max),
    notAbove(min, desired),
    notAbove(desired, max),
    refuse((group) => Number(group.get(min).value()) < 0, `"${min}" cannot be negative`, min),
  ];
}

export const SERVICE_CHECKS: CheckTable = {
  'AWS::AutoScaling::AutoScalingGroup': [
    ...scalingSizes('MinSize', 'MaxSize', 'DesiredCapacity'),
    ...exactlyOne('LaunchConfigurationName!', 'InstanceId!'),
    refuse(
      (group) => group.get('VPCZoneIdentifier').items().length > 1,
      'Heat takes only one subnet',
      'VPCZoneIdentifier',
    ),
  ],
  'AWS::AutoScaling::ScalingPolicy': [onlyWhen('MinAdjustmentStep', 'AdjustmentType', 'PercentChangeInCapacity')],
  'AWS::CloudFormation::Stack': [
    refuse(
      (stack) => has(stack, 'TemplateURL') && !/^https?:/i.test(textOf(stack, 'TemplateURL')),
      '"TemplateURL" must be an HTTP or HTTPS URL; to nest a local file, give its path as the type',
      'TemplateURL',
    ),
  ],
  'OS::Heat::AutoScalingGroup': [
    ...scalingSizes('min_size', 'max_size', 'desired_capacity'),
    refuse(
      (group) => has(group, 'resource') && !has(group.get('resource'), 'type'),
      '"resource" must be the definition of a member, with a "type"',
      'resource',
    ),
  ],
  'OS::Heat::ScalingPolicy': [onlyWhen('min_adjustment_step', 'adjustment_type', 'percent_change_in_capacity')],
  'OS::Heat::Delay': [
    onSomeClouds(
      refuse(
        (delay) => {
          const [wait = 0, jitter = 0, factor = 0] = ['min_wait', 'max_jitter', 'jitter_multiplier'].map((key) =>
            Number(delay.get(key).value()),
          );
          return wait + jitter * factor > 3600;
        },
        'Heat refuses a delay longer than the stack timeout, which is an hour unless --timeout says more',
        'min_wait',
      ),
    ),
  ],
  'OS::Heat::RandomString': [
    refuse(
      (string) =>
        sumOf(string.get('character_classes'), 'min') + sumOf(string.get('character_sequences'), 'min') >
        Number(string.get('length').value()),
      '"length" is less than the minimums of its character classes and sequences add up to',
      'length',
    ),
  ],
  'OS::Heat::SoftwareComponent': [
    refuse(
      (component) =>
        repeats(
          component
            .get('configs')
            .items()
            .flatMap((each) => [...new Set(valuesOf(each.get('actions').items()))]),
        ),
      'an action can have only one entry in "configs"',
      'configs',
    ),
  ],
  'OS::Barbican::GenericContainer': [
    refuse(
      (container) =>
        repeats(
          container
            .get('secrets')
            .items()
            .map((secret) => secret.get('ref').value()),
        ),
      'each "ref" must name a different secret',
      'secrets',
    ),
  ],
  'OS::Barbican::CertificateContainer': DISTINCT_REFERENCES,
  'OS::Barbican::RSAContainer': DISTINCT_REFERENCES,
  'OS::Barbican::Order': [
    ...['algorithm', 'bit_length'].map((key) => requiredWhen(key, 'type', 'key', 'asymmetric')),
    ...KEY_ORDER.map((key) => forbiddenWhen(key, 'type', 'certificate')),
    ...CERTIFICATE_ORDER.map((key) => onlyWhen(key, 'type', 'certificate')),
    onlyWhen('pass_phrase', 'type', 'asymmetric'),
    needs('profile!', 'ca_id!'),
  ],
  'OS::Barbican::Secret': [
    needs('payload_content_type!', 'payload!'),
    requiredWhen('payload_content_encoding!', 'payload_content_type', 'application/octet-stream'),
    onlyWhen('payload_content_encoding!', 'payload_content_type', 'application/octet-stream'),
    refuse(
      (secret) =>
        is(secret, 'payload_content_type', 'application/octet-stream') && !isBase64(textOf(secret, 'payload')),
      'a binary "payload" must be Base64',
      'payload',
    ),
  ],
  'OS::Glance::Image': [SAME_FORMATS],
  'OS::Glance::WebImage': [SAME_FORMATS, onlyWhen('members!', 'visibility', 'shared')],
  'OS::Keystone::Group': ROLES,
  'OS::Keystone::GroupRoleAssignment': ROLES,
  'OS::Keystone::User': ROLES,
  'OS::Keystone::UserRoleAssignment': ROLES,
  ...Object.fromEntries(
    ['OS::Magnum::ClusterTemplate', 'OS::Magnum::BayModel'].map((type) => [
      type,
      [
        refuse(
          (template) => !is(template, 'volume_driver', null, is(template, 'coe', 'kubernetes') ? 'cinder' : 'rexray'),
          '"volume_driver" must be cinder for Kubernetes, and rexray for the others',
          'volume_driver',
        ),
      ],
    ]),
  ),
  'OS::Manila::ShareNetwork': [
    needs('neutron_network!', 'neutron_subnet!'),
    refuse((network) => has(network, 'nova_network!'), 'a cloud with Neutron refuses "nova_network"', 'nova_network'),
  ],
  'OS::Mistral::CronTrigger': [atLeastOne('pattern!', 'first_time!')],
  'OS::Mistral::Workflow': [
    refuse(
      (workflow) => is(workflow, 'type', 'reverse') && !has(workflow.get('params'), 'task_name!'),
      'a reverse workflow needs "task_name" in "params"',
      'type',
    ),
    eachOf('tasks', ...exactlyOne('action!', 'workflow!'), needs('concurrency', 'with_items')),
    when(
      (workflow) => is(workflow, 'type', 'direct'),
      eachOf(
        'tasks',
        refuse((task) => has(task, 'requires'), 'only a reverse workflow can use "requires"', 'requires'),
      ),
    ),
  ],
  'OS::Monasca::Notification': [
    onlyWhen('period', 'type', 'webhook'),
    when(
      (notice) => has(notice, 'address!'),
      refuse(
        (notice) => is(notice, 'type', 'webhook') && !/^https?:\/\/[^/?#]/i.test(textOf(notice, 'address')),
        'the "address" of a webhook must be an HTTP or HTTPS URL',
        'address',
      ),
      refuse(
        (notice) => is(notice, 'type', 'email') && !/^\S[^\s@]*@\S+$/.test(textOf(notice, 'address')),
        '"address" must be an email address',
        'address',
      ),
    ),
  ],
  'OS::Sahara::ClusterTemplate': [atLeastOne('neutron_management_network!')],
  'OS::Sahara::JobBinary': [
    refuse(
      (binary) => has(binary, 'url') && !/^(swift:\/\/|internal-db:\/\/(-*[\da-f]){32}$)/i.test(textOf(binary, 'url')),
      '"url" must be swift://PATH or internal-db://UUID',
      'url',
    ),
  ],
  'OS::Senlin::Cluster': [
    notAbove('min_size', 'desired_capacity'),
    when(
      (cluster) => !is(cluster, 'max_size', -1),
      notAbove('min_size', 'max_size'),
      notAbove('desired_capacity', 'max_size'),
    ),
  ],
  'OS::Trove::Cluster': [eachOf('instances', eachOf('networks', ...exactlyOne('network', 'port')))],
  'OS::Trove::Instance': [
    needs('users!', 'databases!'),
    eachOf('networks', ...exactlyOne('network!', 'port!')),
    (instance) => {
      const known = instance
        .get('databases')
        .items()
        .map((database) => database.get('name').value());
      const used = known.length
        ? instance
            .get('users')
            .items()
            .flatMap((user) => user.get('databases').items())
        : [];
      return used
        .filter((name) => !known.includes(name.value()))
        .map((name) => ({ message: 'a user names a database that is not in "databases"', fields: [name] }));
    },
  ],
  'OS::Zaqar::Subscription': [
    refuse(
      (feed) => has(feed, 'subscriber') && !/^(mailto|(trust\+)?https?)(:|$)/.test(textOf(feed, 'subscriber')),
      '"subscriber" must start with http, https, mailto, trust+http or trust+https',
      'subscriber',
    ),
  ],
};
