// Documents that a template carries for other programs, of which no catalog has a schema.
import {
  ANY,
  ANY_LIST,
  all,
  listOf,
  loose,
  mapOf,
  NAME_OR_LIST,
  NAME_OR_VALUES,
  names,
  OPEN_MAP,
  type Shape,
  TEXT,
  VALUE,
  VALUES,
} from './shape.ts';

/** What cfn-init reads. Any key beside `configSets` names a config. */
const INIT_CONFIG = loose({
  packages: loose(all(mapOf(NAME_OR_LIST), 'yum', 'apt', 'rpm', 'python', 'rubygems', 'msi', 'dnf', 'zypper')),
  files: mapOf(
    loose({
      ...all(VALUE, 'source', 'encoding', 'mode', 'owner', 'group', 'authentication'),
      content: ANY,
      context: mapOf(VALUE),
    }),
  ),
  commands: mapOf(
    loose({ ...all(VALUE, 'cwd', 'test', 'ignoreErrors', 'waitAfterCompletion'), command: ANY, env: mapOf(VALUE) }),
  ),
  services: loose(
    all(
      mapOf(
        loose({
          ...all(VALUE, 'enabled', 'ensureRunning'),
          ...all(VALUES, 'files', 'sources', 'commands'),
          packages: mapOf(VALUES),
        }),
      ),
      'sysvinit',
      'systemd',
      'windows',
    ),
  ),
  sources: mapOf(VALUE),
  users: mapOf(loose({ ...all(VALUE, 'uid', 'homeDir'), groups: VALUES })),
  groups: mapOf(loose({ gid: VALUE })),
});
const INIT: Shape = { ...loose({ configSets: mapOf(ANY_LIST), config: INIT_CONFIG }), others: INIT_CONFIG };
const LABEL = loose({ default: TEXT });
const RULE_LIST = listOf(loose(all(TEXT, 'id', 'reason', 'comment')));

/** What CloudFormation's own tools and the usual linters keep in the metadata of a template or a resource. */
export const METADATA: Shape = {
  ...loose({
    'AWS::CloudFormation::Init': INIT,
    'AWS::CloudFormation::Interface': loose({
      ParameterGroups: listOf(loose({ Label: LABEL, Parameters: listOf(TEXT) })),
      ParameterLabels: names(LABEL),
    }),
    'cfn-lint': loose({
      config: loose({ ...all(listOf(TEXT), 'ignore_checks', 'include_checks', 'regions'), configure_rules: OPEN_MAP }),
    }),
    cfn_nag: loose({ rules_to_suppress: RULE_LIST }),
    checkov: loose({ skip: RULE_LIST }),
    guard: loose({ SuppressedRules: listOf(TEXT) }),
  }),
  others: ANY,
};

/** The parts of cloud-config that nest. */
export const CLOUD_CONFIG: Shape = {
  ...loose({
    write_files: listOf(loose(all(VALUE, 'path', 'content', 'owner', 'permissions', 'encoding', 'append', 'defer'))),
    ...all(ANY_LIST, 'runcmd', 'bootcmd', 'packages', 'users', 'mounts', 'ssh_authorized_keys'),
  }),
  others: ANY,
};

const STATEMENT = loose({
  ...all(VALUE, 'Sid', 'Effect'),
  ...all(NAME_OR_VALUES, 'Action', 'NotAction', 'Resource', 'NotResource'),
  ...all(
    { ...loose(all(NAME_OR_VALUES, 'AWS', 'Service', 'Federated', 'CanonicalUser')), kind: 'any' },
    'Principal',
    'NotPrincipal',
  ),
  Condition: mapOf(mapOf(NAME_OR_VALUES)),
});
export const POLICY = loose({
  ...all(VALUE, 'Version', 'Id'),
  Statement: { ...STATEMENT, kind: 'any', item: () => STATEMENT },
});
