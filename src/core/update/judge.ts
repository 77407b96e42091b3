import { resourceBehind } from '../project/attributes.ts';
import { builtInType, type Resource } from '../project/model.ts';
import { itemsAt, knownData, knownString, type Value, valueAt } from '../project/value.ts';
import type { ResourceType } from '../template/catalog-types.ts';
import { formatPath } from '../yaml/data.ts';
import { gravest, type Verdict } from './change.ts';
import { type Difference, differences, type Fate } from './differences.ts';

/** For each of a server's properties with a policy: its default, and what is done when that is not REPLACE. */
const SERVER_POLICIES: ReadonlyMap<string, string> = new Map([
  ['user_data', 'REPLACE'],
  ['image', 'REBUILD'],
  ['flavor', 'RESIZE'],
]);

/** What becomes of a resource that both versions have, by its own properties. Follows heat/engine/resource.py. */
export function judge(before: Resource, after: Resource, fate: Fate): Verdict | undefined {
  const { dialect, target } = after.stack.template;
  const bothTemplates = [before, after].every(
    ({ resolved }) => resolved.kind === 'template' || resolved.kind === 'missing',
  );
  if (before.resolved.name !== after.resolved.name && !bothTemplates) {
    const substituted = before.schema?.support !== 'supported' && before.schema?.service === after.schema?.service;
    const action = target === 'aws' ? 'refuse' : substituted ? 'may-replace' : 'replace';
    return {
      action,
      property: dialect.keys.type,
      reason: `Its type changes from ${before.typeName}${action === 'refuse' ? ', which AWS does not allow under one name' : ''}.`,
    };
  }
  if (after.external) {
    const moved =
      before.external &&
      differences(before.fields.get('external_id'), after.fields.get('external_id'), undefined, fate).length > 0;
    return moved ? { action: 'refuse', property: 'external_id', reason: 'An external_id cannot change.' } : undefined;
  }
  const type = builtInType(after);
  if (type === 'OS::Heat::None') return undefined;
  if (type === 'OS::Heat::UpdateWaitConditionHandle')
    return { action: 'replace', reason: 'This type is replaced by every update.' };
  if (
    type === 'OS::Neutron::Port' &&
    knownString(valueAt(after.properties, 'replacement_policy')) === 'REPLACE_ALWAYS'
  ) {
    return {
      action: 'replace',
      property: 'replacement_policy',
      reason: 'With replacement_policy REPLACE_ALWAYS, every update replaces it.',
    };
  }

  const root = after.schema && {
    type: 'map' as const,
    required: false,
    constraints: [],
    update: 'in-place' as const,
    support: 'supported' as const,
    implemented: true,
    properties: after.schema.properties,
  };
  const changed = differences(
    currentNames(before, before.properties),
    currentNames(after, after.properties),
    root,
    fate,
  );
  const fields = [...new Set([...before.fields.keys(), ...after.fields.keys()])].filter(
    (key) => differences(before.fields.get(key), after.fields.get(key), undefined, fate).length > 0,
  );
  const verdict = gravest([
    ...changed.map((difference) => verdictOf(after, difference, changed)),
    ...fields.map((key): Verdict => {
      const replaces =
        type === 'AWS::AutoScaling::LaunchConfiguration' && target === 'heat' && key === dialect.keys.metadata;
      return { action: replaces ? 'replace' : 'update', property: key, reason: `Its ${key} changes.` };
    }),
  ]);
  const name = `${after.typeName.split('::').at(-1)}Name`;
  const keepsName =
    target === 'aws' && valueAt(after.properties, name) && !changed.some(({ path }) => path[0] === name);
  return verdict?.action === 'replace' && keepsName
    ? {
        ...verdict,
        action: 'refuse',
        reason: `${verdict.reason} AWS cannot replace a resource that keeps its fixed ${name}.`,
      }
    : verdict;
}

/** The properties as a map, with old names given their current ones, as the engine compares them. */
function currentNames({ schema, typeOrigin }: Resource, properties: Value | undefined): Value {
  const renamed = (value: Value, renames: ResourceType['renames']): Value => {
    if (value.kind === 'list') return { ...value, items: value.items.map((item) => renamed(item, renames)) };
    if (value.kind !== 'map' || renames.length === 0) return value;
    const entries = [...value.entries].map(([key, entry]): [string, Value] => {
      const own = renames.filter(({ from }) => from[0] === key);
      const below = own
        .filter(({ from, to }) => from.length > 1 && to.length > 1)
        .map(({ from, to }) => ({ from: from.slice(1), to: to.slice(1) }));
      return [own.find(({ from, to }) => from.length === 1 && to.length === 1)?.to[0] ?? key, renamed(entry, below)];
    });
    return { ...value, entries: new Map(entries) };
  };
  return properties
    ? renamed(properties, schema?.renames ?? [])
    : { kind: 'map', entries: new Map(), origin: typeOrigin };
}

function verdictOf(
  resource: Resource,
  { path, schemas, sure, through }: Difference,
  all: readonly Difference[],
): Verdict | undefined {
  const type = builtInType(resource);
  const key = String(path[0] ?? resource.stack.template.dialect.keys.properties);
  // What a nested stack or a group is given counts where it lands.
  if (
    resource.child?.template.document.readable ||
    (resource.members.length > 0 && /^(resource_def|resource|resource_properties)$/.test(key))
  )
    return undefined;
  const property = formatPath(path) || key;
  const cause = `${property} ${sure ? 'changes' : 'may change'}${through ? ` along with ${through.name}` : ''}`;
  // Heat looks only at the top-level property; AWS says for each nested one.
  const behaviours = (resource.stack.template.target === 'aws' ? schemas.slice(1) : schemas.slice(1, 2)).map(
    ({ update }) => update,
  );
  let update =
    (['refused', 'replace', 'maybe-replace'] as const).find((kind) => behaviours.includes(kind)) ??
    (behaviours.length > 0 ? 'in-place' : 'maybe-replace');
  let how = {
    refused: 'which cannot be updated',
    replace: 'which cannot be updated in place',
    'maybe-replace': 'and only the cloud knows whether that takes a replacement',
    'in-place': '',
  }[update];

  const policyKey = `${key}_update_policy`;
  if (type === 'OS::Nova::Server' && SERVER_POLICIES.has(key)) {
    const policy = valueAt(resource.properties, policyKey)
      ? knownString(valueAt(resource.properties, policyKey))
      : SERVER_POLICIES.get(key);
    update = policy === undefined ? 'maybe-replace' : policy === 'REPLACE' ? 'replace' : 'in-place';
    how = `and ${policyKey} is ${policy ?? 'not known'}`;
  } else if (/Deployment$/.test(type) && key === 'input_values') {
    const inputs = itemsAt(resourceBehind(valueAt(resource.properties, 'config'))?.properties, 'inputs');
    if (
      inputs.some(
        (input) =>
          knownString(valueAt(input, 'name')) === path[1] && knownData(valueAt(input, 'replace_on_change')) === true,
      )
    ) {
      [update, how] = ['replace', 'and that input has replace_on_change'];
    }
  } else if (type === 'AWS::EC2::EIPAssociation' && resource.stack.template.target === 'heat') {
    const both = [/^(EIP|AllocationId)$/, /^(InstanceId|NetworkInterfaceId)$/].every((end) =>
      all.some((other) => end.test(String(other.path[0]))),
    );
    [update, how] = both ? ['replace', 'and so does its other end'] : ['in-place', ''];
  } else if (/^OS::Heat::Stack$/.test(type) && key === 'context') update = 'maybe-replace';
  const action =
    update === 'in-place'
      ? 'update'
      : !sure || update === 'maybe-replace'
        ? 'may-replace'
        : update === 'refused'
          ? 'refuse'
          : 'replace';
  return { action, property, reason: `${cause}${how ? `, ${how}` : ''}.` };
}
