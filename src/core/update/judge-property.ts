import { resourceBehind } from '../project/attributes.ts';
import { builtInType, type Resource } from '../project/model.ts';
import { itemsAt, knownData, knownString, valueAt } from '../project/value.ts';
import type { PropertySchema } from '../template/catalog-types.ts';
import { formatPath } from '../yaml/data.ts';
import type { Action, Verdict } from './change.ts';
import type { Difference } from './differences.ts';

/** What a change of a property takes. `why` goes on from "size changes, ". */
type Behaviour = { update: PropertySchema['update']; why?: string; rebuilds?: boolean };

const BEHAVIOURS = {
  refused: { update: 'refused', why: 'and cannot be updated' },
  replace: { update: 'replace', why: 'and cannot be updated in place' },
  'maybe-replace': { update: 'maybe-replace', why: 'and only the cloud knows whether that takes a replacement' },
  'in-place': { update: 'in-place' },
} as const satisfies Record<Behaviour['update'], Behaviour>;

const ACTIONS: Readonly<Record<Behaviour['update'], Action>> = {
  refused: 'refuse',
  replace: 'replace',
  'maybe-replace': 'may-replace',
  'in-place': 'update',
};

/** The default of each `*_update_policy` of a server. */
const SERVER_POLICIES: ReadonlyMap<string, string> = new Map([
  ['user_data', 'REPLACE'],
  ['image', 'REBUILD'],
  ['flavor', 'RESIZE'],
]);

/** What one of `all` the differences in a resource's properties does to it. */
export function judgeProperty(
  resource: Resource,
  difference: Difference,
  all: readonly Difference[],
): Verdict | undefined {
  const { path, sure, through } = difference;
  const key = String(path[0] ?? resource.stack.template.dialect.keys.properties);
  if (isPassedDown(resource, key)) return undefined;
  const { update, why, rebuilds }: Behaviour =
    decidedInCode(resource, difference, all) ?? decidedBySchema(resource, difference);
  const property = formatPath(path) || key;
  const cause = `${property} ${sure ? 'changes' : 'may change'}${through ? ` along with ${through.name}` : ''}`;
  return {
    action: sure || update === 'in-place' ? ACTIONS[update] : 'may-replace',
    property,
    reason: `${cause}${why ? `, ${why}` : ''}.`,
    rebuilds,
  };
}

/** What a nested stack or a group's members are given counts where it lands. */
function isPassedDown({ child, members, resolved }: Resource, key: string): boolean {
  if (child) return resolved.kind === 'template' || key === 'Parameters';
  return members.length > 0 && /^(resource_def|resource|resource_properties)$/.test(key);
}

/** Heat looks only at the top-level property; AWS says for each nested one. */
function decidedBySchema({ stack }: Resource, { schemas }: Difference): Behaviour {
  const stated = schemas.slice(1, stack.template.target === 'aws' ? undefined : 2).map(({ update }) => update);
  const gravest = (['refused', 'replace', 'maybe-replace', 'in-place'] as const).find((kind) => stated.includes(kind));
  return BEHAVIOURS[gravest ?? 'maybe-replace'];
}

/** The types that override `needs_replace_with_prop_diff`, where no schema shows what happens. */
function decidedInCode(resource: Resource, { path }: Difference, all: readonly Difference[]): Behaviour | undefined {
  const { properties, stack } = resource;
  const [type, key] = [builtInType(resource), String(path[0])];
  if (type === 'OS::Nova::Server' && SERVER_POLICIES.has(key)) {
    const written = valueAt(properties, `${key}_update_policy`);
    const policy = written ? knownString(written) : SERVER_POLICIES.get(key);
    return {
      update: policy === undefined ? 'maybe-replace' : policy === 'REPLACE' ? 'replace' : 'in-place',
      why: `and ${key}_update_policy is ${policy ?? 'not known'}`,
      rebuilds: policy?.startsWith('REBUILD'),
    };
  }
  if (type.endsWith('Deployment') && key === 'input_values') {
    const inputs = itemsAt(resourceBehind(valueAt(properties, 'config'))?.properties, 'inputs');
    const input = inputs.find((each) => knownString(valueAt(each, 'name')) === path[1]);
    return knownData(valueAt(input, 'replace_on_change')) === true
      ? { update: 'replace', why: 'and that input has replace_on_change' }
      : undefined;
  }
  if (type === 'AWS::EC2::EIPAssociation' && stack.template.target === 'heat') {
    const both = [/^(EIP|AllocationId)$/, /^(InstanceId|NetworkInterfaceId)$/].every((end) =>
      all.some((other) => end.test(String(other.path[0]))),
    );
    return both ? { update: 'replace', why: 'and so does its other end' } : BEHAVIOURS['in-place'];
  }
  return undefined;
}
