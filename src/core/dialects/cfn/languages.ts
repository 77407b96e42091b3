import type { Language, Operation } from '../../template/dialect.ts';

const table = (functions: Record<string, Operation>): Map<string, Operation> => new Map(Object.entries(functions));

const COMMON_FUNCTIONS: Record<string, Operation> = {
  Ref: 'ref',
  'Fn::GetAtt': 'attribute',
  'Fn::FindInMap': 'find-in-map',
  'Fn::Select': 'select',
  'Fn::Join': 'join',
  'Fn::Split': 'split',
  'Fn::Base64': 'base64',
  'Fn::GetAZs': 'zones',
};

const HEAT_FUNCTIONS: Record<string, Operation> = {
  ...COMMON_FUNCTIONS,
  'Fn::Replace': 'replace',
  'Fn::MemberListToMap': 'member-list',
  'Fn::ResourceFacade': 'facade',
};

const CONDITION_FUNCTIONS: Record<string, Operation> = {
  Ref: 'parameter',
  'Fn::Equals': 'equals',
  'Fn::Not': 'not',
  'Fn::And': 'and',
  'Fn::Or': 'or',
  'Fn::FindInMap': 'find-in-map',
};

/** `HeatTemplateFormatVersion: 2012-12-12`. Follows heat/engine/cfn/template.py. */
export const HEAT_2012: Language = {
  version: '2012-12-12',
  sections: [
    'AWSTemplateFormatVersion',
    'HeatTemplateFormatVersion',
    'Description',
    'Parameters',
    'Mappings',
    'Resources',
    'Outputs',
  ],
  resourceKeys: ['Type', 'Description', 'DependsOn', 'Metadata', 'Properties', 'UpdatePolicy', 'DeletionPolicy'],
  outputKeys: ['Description', 'Value'],
  parameterKeys: [
    'Type',
    'Label',
    'Description',
    'Default',
    'NoEcho',
    'AllowedValues',
    'AllowedPattern',
    'MinLength',
    'MaxLength',
    'MinValue',
    'MaxValue',
    'ConstraintDescription',
  ],
  deletionPolicies: ['Delete', 'Retain', 'Snapshot'],
  pseudoParameters: ['AWS::StackId', 'AWS::StackName', 'AWS::Region'],
  functions: table(HEAT_FUNCTIONS),
  conditionFunctions: new Map(),
  features: new Set(),
};

/** `AWSTemplateFormatVersion: 2010-09-09` as Heat runs it. */
export const HEAT_2010: Language = {
  ...HEAT_2012,
  version: '2010-09-09',
  sections: [...HEAT_2012.sections.slice(0, 5), 'Conditions', 'Resources', 'Outputs'],
  resourceKeys: ['Type', 'Condition', ...HEAT_2012.resourceKeys.slice(1)],
  outputKeys: ['Condition', ...HEAT_2012.outputKeys],
  functions: table({ ...HEAT_FUNCTIONS, 'Fn::If': 'if' }),
  conditionFunctions: table(CONDITION_FUNCTIONS),
};

const AWS_FUNCTIONS: Record<string, Operation> = {
  ...COMMON_FUNCTIONS,
  'Fn::If': 'if',
  'Fn::Sub': 'substitute',
  'Fn::Cidr': 'opaque',
  'Fn::ImportValue': 'opaque',
  'Fn::GetStackOutput': 'opaque',
  'Fn::Transform': 'opaque',
  'Fn::Length': 'opaque',
  'Fn::ToJsonString': 'opaque',
};

/** CloudFormation as AWS runs it. */
export const AWS: Language = {
  version: '2010-09-09',
  sections: [
    'AWSTemplateFormatVersion',
    'Transform',
    'Description',
    'Metadata',
    'Parameters',
    'Rules',
    'Mappings',
    'Conditions',
    'Globals',
    'Hooks',
    'Resources',
    'Outputs',
  ],
  resourceKeys: [
    'Type',
    'Condition',
    'Description',
    'DependsOn',
    'Metadata',
    'CreationPolicy',
    'UpdatePolicy',
    'DeletionPolicy',
    'UpdateReplacePolicy',
    'Version',
    'Properties',
  ],
  outputKeys: ['Condition', 'Description', 'Value', 'Export'],
  parameterKeys: HEAT_2012.parameterKeys.filter((key) => key !== 'Label'),
  deletionPolicies: ['Delete', 'Retain', 'RetainExceptOnCreate', 'Snapshot'],
  pseudoParameters: [
    ...HEAT_2012.pseudoParameters,
    'AWS::AccountId',
    'AWS::NotificationARNs',
    'AWS::NoValue',
    'AWS::Partition',
    'AWS::URLSuffix',
  ],
  functions: table(AWS_FUNCTIONS),
  conditionFunctions: table({ ...AWS_FUNCTIONS, ...CONDITION_FUNCTIONS, Condition: 'condition' }),
  features: new Set(['dotted-attributes']),
};
