import type { Data } from '../../../src/core/index.ts';
import { type Generator, ODD_VALUES } from './sample.ts';

/** CloudFormation-format templates as Heat runs them. */
export const cfnSample: Generator = (random) => {
  const aws = random.chance(0.65);
  const slips = random.pick([0, 0, 0.1]);
  const call = (name: string, argument: Data): Data => ({
    [name]: random.chance(slips) ? random.pick(ODD_VALUES) : argument,
  });
  const text = (depth: number): Data => {
    if (random.chance(slips))
      return random.pick<Data>([{ Ref: 'Gone' }, { Ref: 'AWS::NoValue' }, { 'Fn::Sub': '${Vpc}' }]);
    if (depth === 0) return random.pick<Data>(['a', { Ref: 'Size' }, { Ref: 'Vpc' }, { Ref: 'AWS::StackName' }]);
    return random.oneOf<Data>(
      () => call('Fn::Join', ['-', random.chance(0.7) ? [text(depth - 1), 'b'] : { Ref: 'Zones' }]),
      () => call('Fn::Select', [random.pick([0, '1']), call('Fn::Split', [',', text(depth - 1)])]),
      () => call('Fn::Select', [0, call('Fn::GetAZs', '')]),
      () => call('Fn::Replace', [{ x: text(depth - 1) }, 'x y']),
      () => call('Fn::Base64', text(depth - 1)),
      () => call('Fn::FindInMap', ['Sizes', { Ref: 'Size' }, random.chance(slips) ? 'Gone' : 'Flavor']),
      () => call('Fn::GetAtt', ['Address', random.chance(slips) ? 'Gone' : 'AllocationId']),
      () => (aws ? call('Fn::If', ['Large', text(depth - 1), text(depth - 1)]) : text(0)),
    );
  };
  const vpc = (): Data => random.pick<Data>([{ Ref: 'Vpc' }, { Ref: 'Vpc' }, 'vpc-1']);
  const common = () => ({
    ...random.maybe(0.25, { DependsOn: random.pick<Data>(['Vpc', ['Address', 'Table'], 'Gateway', 'Link']) }),
    ...random.maybe(aws ? 0.2 : slips, { Condition: random.pick(['Large', 'Small']) }),
    ...random.maybe(0.1, { Metadata: { note: text(1) } }),
    ...random.maybe(0.1, { DeletionPolicy: random.pick(['Retain', 'Delete', 'Retain', 'Snapshot']) }),
  });
  const Conditions = {
    Large: call('Fn::Equals', [{ Ref: 'Size' }, 'large']),
    Small: random.oneOf(
      () => call('Fn::Not', ['Large']),
      () => call(random.pick(['Fn::And', 'Fn::Or']), [{ 'Fn::Not': ['Large'] }, { 'Fn::Equals': ['a', 'a'] }]),
    ),
  };
  const link = { VpcId: vpc(), InternetGatewayId: { Ref: 'Gateway' } };
  return {
    template: {
      ...(aws ? { AWSTemplateFormatVersion: '2010-09-09', Conditions } : { HeatTemplateFormatVersion: '2012-12-12' }),
      Parameters: {
        Size: { Type: 'String', Default: random.pick(['small', 'large']), AllowedValues: ['small', 'large'] },
        Zones: { Type: 'CommaDelimitedList', Default: 'a,b' },
      },
      Mappings: { Sizes: { small: { Flavor: 's' }, large: { Flavor: 'l' } } },
      Resources: {
        Vpc: { Type: 'AWS::EC2::VPC', Properties: { CidrBlock: '10.0.0.0/16' } },
        Address: { Type: 'AWS::EC2::EIP' },
        Gateway: { Type: 'AWS::EC2::InternetGateway' },
        Table: { Type: 'AWS::EC2::RouteTable', ...common(), Properties: { VpcId: vpc() } },
        Link: { Type: 'AWS::EC2::VPCGatewayAttachment', ...common(), Properties: link },
        Web: {
          Type: 'AWS::EC2::Instance',
          ...common(),
          Properties: { ImageId: 'i', InstanceType: text(1), UserData: text(2) },
        },
      },
      Outputs: { Out: { Value: text(1) } },
    },
  };
};
