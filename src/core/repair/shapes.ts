import { cfn } from '../dialects/cfn/cfn.ts';
import { hot } from '../dialects/hot/hot.ts';
import { ENVIRONMENT_SECTIONS } from '../project/environment.ts';
import type { PropertySchema } from '../template/catalog-types.ts';

/** What the schema expects at some place of a file. Any `value` may also be a call. */
export type Shape = {
  /** `any` is data of which nothing is known. `text` is a scalar that cannot be a call. */
  kind: 'map' | 'list' | 'value' | 'text' | 'any';
  /** For a map: the keys that it knows, and the shape under any other key if others are allowed. */
  keys?: (key: string) => Shape | undefined;
  others?: Shape;
  required?: readonly string[];
  /** Its keys are fixed by the language, so an unknown one is most likely misplaced. */
  strict?: boolean;
  /** For a list: the shape of each item, and how many it takes. */
  item?: (index: number) => Shape;
  most?: number;
  least?: number;
  /** `resource` holds a type and its properties; `names` is a section; `params` are placeholders of a template. */
  role?: 'resource' | 'properties' | 'names' | 'params' | 'root';
};

export const ANY: Shape = { kind: 'any' };
const TEXT: Shape = { kind: 'text' };
const VALUE: Shape = { kind: 'value' };
export const OPEN_MAP: Shape = { kind: 'map', others: ANY };

const listOf = (item: Shape): Shape => ({ kind: 'list', item: () => item });
const tuple = (...items: Shape[]): Shape => ({
  kind: 'list',
  item: (index) => items[index] ?? ANY,
  most: items.length,
  least: items.length,
});
const names = (others: Shape): Shape => ({ kind: 'map', others, role: 'names' });

function record(fields: Record<string, Shape>, more: Partial<Shape> = {}): Shape {
  const known = new Map(Object.entries(fields));
  return { kind: 'map', keys: (key) => known.get(key), strict: true, ...more };
}

const all = (shape: Shape, ...keys: string[]): Record<string, Shape> =>
  Object.fromEntries(keys.map((key) => [key, shape]));
const VALUES = listOf(VALUE);
const ANY_LIST = listOf(ANY);
const NAME_OR_LIST: Shape = { kind: 'any', item: () => TEXT };
const NAME_OR_VALUES: Shape = { kind: 'any', item: () => VALUE };
const PARAMS: Shape = { kind: 'map', others: VALUE, role: 'params' };
const BOUNDS = record(all(TEXT, 'min', 'max'));

const CALLS: ReadonlyMap<string, Shape> = new Map(
  Object.entries({
    ...all(
      VALUE,
      'get_resource',
      'get_input',
      'get_file',
      'resource_facade',
      'Ref',
      'Fn::Base64',
      'Fn::GetAZs',
      'Fn::ImportValue',
      'Fn::ResourceFacade',
      'not',
    ),
    ...all({ kind: 'any', item: () => VALUE }, 'get_param', 'get_attr', 'Fn::GetAtt'),
    ...all(
      record({ template: VALUE, params: PARAMS }, { required: ['template', 'params'] }),
      'str_replace',
      'str_replace_strict',
      'str_replace_vstrict',
    ),
    ...all(tuple(TEXT, VALUES), 'Fn::Join'),
    ...all(tuple(VALUE, ANY, ANY), 'if', 'Fn::If'),
    ...all(tuple(VALUE, VALUE), 'equals', 'Fn::Equals', 'Fn::Split', 'digest'),
    ...all(tuple(VALUE, VALUES), 'contains', 'Fn::Select'),
    ...all(tuple(VALUE, VALUE, VALUE), 'Fn::FindInMap', 'Fn::Cidr'),
    ...all(VALUES, 'and', 'or', 'Fn::And', 'Fn::Or'),
    ...all(listOf(ANY_LIST), 'list_concat', 'list_concat_unique', 'filter'),
    ...all(listOf(OPEN_MAP), 'map_merge', 'map_replace'),
    list_join: { kind: 'list', item: (index) => (index === 0 ? TEXT : VALUES), least: 2 },
    str_split: { ...VALUES, most: 3, least: 2 },
    repeat: record(
      { for_each: { ...PARAMS, others: ANY_LIST }, template: ANY, permutations: TEXT },
      { required: ['for_each', 'template'] },
    ),
    yaql: record({ expression: VALUE, data: ANY }),
    make_url: record({
      ...all(VALUE, 'scheme', 'username', 'password', 'host', 'port', 'path', 'fragment'),
      query: OPEN_MAP,
    }),
    'Fn::Not': tuple(VALUE),
    'Fn::Replace': tuple(PARAMS, VALUE),
    'Fn::MemberListToMap': tuple(TEXT, TEXT, VALUES),
    'Fn::Sub': { ...tuple(TEXT, PARAMS), kind: 'any' },
    'Fn::Transform': record({ Name: TEXT, Parameters: OPEN_MAP }),
  } satisfies Record<string, Shape>),
);

/** The shape of a function's arguments, by its key or its short tag. */
export function callShape(name: string): Shape | undefined {
  return CALLS.get(name.startsWith('!') && name !== '!Ref' ? `Fn::${name.slice(1)}` : name.replace('!', ''));
}

const mapOf = (others: Shape): Shape => ({ kind: 'map', others });
const loose = (fields: Record<string, Shape>): Shape => record(fields, { strict: false });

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
const METADATA: Shape = { ...loose({ 'AWS::CloudFormation::Init': INIT }), others: ANY };

/** The parts of cloud-config that nest. */
const CLOUD_CONFIG: Shape = {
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
const POLICY = loose({
  ...all(VALUE, 'Version', 'Id'),
  Statement: { ...STATEMENT, kind: 'any', item: () => STATEMENT },
});

const PROPERTIES: Shape = { kind: 'map', others: ANY, role: 'properties' };
const INNER_RESOURCE = record(
  { type: VALUE, properties: PROPERTIES, metadata: OPEN_MAP },
  { role: 'resource', required: ['type'] },
);

const HOT_RESOURCE = record(
  {
    ...all(TEXT, 'type', 'description'),
    ...all(VALUE, 'deletion_policy', 'external_id', 'condition'),
    properties: PROPERTIES,
    metadata: METADATA,
    update_policy: OPEN_MAP,
    depends_on: NAME_OR_LIST,
  },
  { role: 'resource', required: ['type'] },
);

const CONSTRAINT = record({
  ...all(TEXT, 'description', 'allowed_pattern', 'custom_constraint'),
  allowed_values: listOf(TEXT),
  range: BOUNDS,
  length: BOUNDS,
  modulo: record(all(TEXT, 'step', 'offset')),
});

const HOT_SECTIONS: Record<string, Shape> = {
  ...all(TEXT, hot.keys.version, 'description'),
  parameter_groups: listOf(record({ ...all(TEXT, 'label', 'description'), parameters: listOf(TEXT) })),
  parameters: names(
    record(
      {
        ...all(TEXT, 'type', 'label', 'description', 'hidden', 'immutable'),
        default: ANY,
        constraints: listOf(CONSTRAINT),
        tags: listOf(TEXT),
      },
      { required: ['type'] },
    ),
  ),
  conditions: { kind: 'map', others: VALUE },
  resources: names(HOT_RESOURCE),
  outputs: names(
    record({ description: TEXT, value: { kind: 'any', required: [] }, condition: VALUE }, { required: ['value'] }),
  ),
};

const CFN_RESOURCE = record(
  {
    ...all(TEXT, 'Type', 'Description', 'Condition', 'Version'),
    ...all(VALUE, 'DeletionPolicy', 'UpdateReplacePolicy'),
    Metadata: METADATA,
    UpdatePolicy: OPEN_MAP,
    CreationPolicy: record({
      ResourceSignal: record(all(VALUE, 'Count', 'Timeout')),
      AutoScalingCreationPolicy: OPEN_MAP,
    }),
    Properties: PROPERTIES,
    DependsOn: NAME_OR_LIST,
  },
  { role: 'resource', required: ['Type'] },
);

const CFN_PARAMETER = record(
  {
    ...all(
      TEXT,
      'Type',
      'Label',
      'Description',
      'NoEcho',
      'AllowedPattern',
      'MinLength',
      'MaxLength',
      'MinValue',
      'MaxValue',
      'ConstraintDescription',
    ),
    Default: ANY,
    AllowedValues: listOf(TEXT),
  },
  { required: ['Type'] },
);

const CFN_SECTIONS: Record<string, Shape> = {
  ...all(TEXT, ...cfn.versionKeys, 'Description'),
  ...all(OPEN_MAP, 'Metadata', 'Rules', 'Globals'),
  Transform: NAME_OR_LIST,
  Parameters: names(CFN_PARAMETER),
  Mappings: names(names({ kind: 'map', others: NAME_OR_LIST })),
  Conditions: { kind: 'map', others: VALUE },
  Resources: names(CFN_RESOURCE),
  Outputs: names(
    record(
      { ...all(TEXT, 'Description', 'Condition'), Value: VALUE, Export: record({ Name: VALUE }) },
      { required: ['Value'] },
    ),
  ),
};

export const ROOTS = {
  hot: record(HOT_SECTIONS, { role: 'root' }),
  cfn: record(CFN_SECTIONS, { role: 'root' }),
  environment: record(
    { ...all(OPEN_MAP, ...ENVIRONMENT_SECTIONS), encrypted_param_names: ANY_LIST, event_sinks: ANY_LIST },
    { role: 'root' },
  ),
} as const;

const ATTRIBUTE_MAPS =
  /^(metadata|Metadata|tags|input_values|value_specs|scheduler_hints|labels|options|matching_metadata|servers|env|Variables|Parameters)$/;
const FLAT_MAP: Shape = { kind: 'map', others: VALUE };
const shapes = new WeakMap<object, Shape>();

/** The shape of a map whose keys a catalog lists. */
export function propertiesShape(properties: ReadonlyMap<string, PropertySchema>): Shape {
  const shape = shapes.get(properties) ?? {
    kind: 'map',
    required: [...properties].filter(([, { required }]) => required).map(([name]) => name),
    keys: (key: string) => {
      const schema = properties.get(key);
      if (schema?.type === 'map' && (key === 'resource_def' || key === 'resource')) return INNER_RESOURCE;
      if (schema && key === 'cloud_config') return CLOUD_CONFIG;
      if (schema && !schema.properties && /PolicyDocument$|^KeyPolicy$/.test(key)) return POLICY;
      return (
        schema &&
        (schema.type === 'map' && !schema.properties && ATTRIBUTE_MAPS.test(key) ? FLAT_MAP : schemaShape(schema))
      );
    },
  };
  shapes.set(properties, shape);
  return shape;
}

function schemaShape(schema: PropertySchema): Shape {
  if (schema.type === 'map') return schema.properties ? propertiesShape(schema.properties) : OPEN_MAP;
  if (schema.type === 'list') return { kind: 'list', item: () => (schema.item ? schemaShape(schema.item) : ANY) };
  return schema.type === 'any' ? ANY : VALUE;
}
