import type { ResourceType, StackView } from '../../core/index.ts';

type Dialect = StackView['dialect'];

export const COMMON = 'Common';

const COMMON_TYPES: Record<Dialect, readonly string[]> = {
  hot: [
    'OS::Nova::Server',
    ...['Net', 'Subnet', 'Router', 'RouterInterface', 'Port', 'FloatingIP', 'SecurityGroup'].map(
      (name) => `OS::Neutron::${name}`,
    ),
    'OS::Cinder::Volume',
    'OS::Cinder::VolumeAttachment',
  ],
  cfn: [
    'Instance',
    'VPC',
    'Subnet',
    'InternetGateway',
    'RouteTable',
    'EIP',
    'SecurityGroup',
    'Volume',
    'VolumeAttachment',
  ].map((name) => `AWS::EC2::${name}`),
};

/** The name without its vendor and service. */
export const labelOf = ({ name }: ResourceType): string => name.split('::').slice(2).join(' ') || name;

const isForeign = ({ name }: ResourceType, dialect: Dialect): boolean =>
  name.startsWith('AWS::') !== (dialect === 'cfn');

/** The common types, then each service, with those of the template's own family first. */
export function groupsOf(
  types: readonly ResourceType[],
  dialect: Dialect,
): { title: string; members: ResourceType[] }[] {
  const titleOf = ({ name, service }: ResourceType): string =>
    name.startsWith('AWS::') ? `AWS ${service}` : service || 'Other';
  const services = new Map<string, ResourceType[]>();
  const sorted = types.toSorted(
    (a, b) =>
      Number(isForeign(a, dialect)) - Number(isForeign(b, dialect)) ||
      titleOf(a).localeCompare(titleOf(b)) ||
      a.name.localeCompare(b.name),
  );
  for (const type of sorted) services.set(titleOf(type), [...(services.get(titleOf(type)) ?? []), type]);
  const common = COMMON_TYPES[dialect].flatMap((name) => types.find((type) => type.name === name) ?? []);
  return [{ title: COMMON, members: common }, ...[...services].map(([title, members]) => ({ title, members }))];
}

/** Every word must occur in the name or the summary. A match in the name ranks first. */
export function searchTypes(types: readonly ResourceType[], query: string, dialect: Dialect): ResourceType[] {
  const words = query.toLowerCase().trim().split(/\s+/);
  const joined = words.join('');
  const cost = (type: ResourceType): number => {
    const [name, label] = [type.name.toLowerCase(), labelOf(type).toLowerCase()];
    const fits = [
      name === joined,
      label === joined,
      label.startsWith(joined),
      words.every((word) => name.includes(word)),
      true,
    ];
    const rarity = COMMON_TYPES[dialect].includes(type.name) ? 0 : isForeign(type, dialect) ? 2 : 1;
    return fits.indexOf(true) * 3 + rarity;
  };
  return types
    .filter(({ name, summary }) => words.every((word) => `${name} ${summary}`.toLowerCase().includes(word)))
    .sort((a, b) => cost(a) - cost(b) || a.name.length - b.name.length)
    .slice(0, 80);
}
