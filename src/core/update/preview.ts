import { graphOf } from '../graph/graph.ts';
import { buildModel } from '../project/build-model.ts';
import { type Model, type Resource, type Stack, withMembers } from '../project/model.ts';
import type { Project } from '../project/project.ts';
import { matchesName } from '../project/registry.ts';
import { knownData } from '../project/value.ts';
import { plural } from '../text/wording.ts';
import { entriesOf, nodeAt, toData } from '../yaml/tree.ts';
import { GRAVITY, gravest, type ResourceChange, type UpdatePreview, type Verdict } from './change.ts';
import { differences, keyOf } from './differences.ts';
import { judge } from './judge.ts';
import { lossOf } from './losses.ts';

/** What updating a stack that was created from `before` to `after` would do. A parameter with no value is taken to keep its own. */
export function previewUpdate(before: Project, after: Project): UpdatePreview {
  const [old, now] = [buildModel(before), buildModel(after)];
  for (const [which, { stacks }] of [
    ['old', old],
    ['new', now],
  ] as const) {
    const broken = stacks.find(({ template: { document } }) => !document.readable || document.root?.kind !== 'map');
    if (broken)
      return {
        ok: false,
        reason: `The ${which} ${broken.template.file} cannot be read as a template, so the two cannot be compared.`,
      };
  }
  // One stack runs on one engine, and only AWS leaves marks that the other version may lack.
  if (old.target !== now.target && old.root.template.dialect === now.root.template.dialect)
    return previewUpdate({ ...before, target: 'aws', environments: [] }, { ...after, target: 'aws', environments: [] });
  const comparison = new Comparison(old, now);
  const changes = comparison.changes().sort((a, b) => GRAVITY.indexOf(a.action) - GRAVITY.indexOf(b.action));
  return { ok: true, changes, refusals: changedImmutables(old.root, now.root) };
}

function changedImmutables(before: Stack, after: Stack): string[] {
  return [...after.parameters].flatMap(([name, { definition, value }]) => {
    const immutable = toData(definition.fields.get('immutable')?.value) === true;
    const [old, now] = [before.parameters.get(name)?.value, value].map((one) => JSON.stringify(knownData(one)));
    return immutable && old !== undefined && now !== undefined && old !== now
      ? `The parameter ${name} is immutable, and its value changes.`
      : [];
  });
}

const liveIn = ({ stacks }: Model): Resource[] => stacks.flatMap((stack) => graphOf(stack).waves().flat());

class Comparison {
  private readonly before: Map<string, Resource>;
  private readonly verdicts = new Map<Resource, Verdict | undefined>();

  constructor(
    private readonly old: Model,
    private readonly now: Model,
  ) {
    this.before = new Map(
      liveIn(old)
        .flatMap(withMembers)
        .map((resource) => [keyOf(resource), resource]),
    );
  }

  changes(): ResourceChange[] {
    // In the order of creation, so that what a resource reads has been judged already.
    const present = liveIn(this.now);
    const keys = new Set(present.map(keyOf));
    const removed = liveIn(this.old).filter((resource) => !keys.has(keyOf(resource)) && !this.isUnseen(resource));
    const added = present.filter((resource) => this.fate(resource)?.action === 'add');
    const renames = new Map(removed.flatMap((resource) => likelyRename(resource, removed, added) ?? []));
    const sources = new Map([...renames].map(([from, to]) => [to, from]));

    const gone = removed.map((resource) => {
      const to = renames.get(resource)?.name;
      const reason = to
        ? `It looks renamed to ${to}, which the engine takes for a delete and a create.`
        : 'It is no longer in the stack.';
      return { ...describe(resource, resource, { action: 'remove', reason }), ...(to && { renamedTo: to }) };
    });
    const kept = present.flatMap((resource): ResourceChange[] => {
      const verdict = this.fate(resource);
      if (!verdict) return [];
      const { file, dialect } = resource.stack.template;
      const { pair } = resource.definition;
      const key =
        entriesOf(nodeAt(pair.value, dialect.keys.properties)).get(/^[^.[]*/.exec(verdict.property ?? '')?.[0] ?? '')
          ?.key ?? pair.key;
      const from = sources.get(resource)?.name;
      const renamed = from && { renamedFrom: from, reason: `It is created anew, and does not take over from ${from}.` };
      return [
        {
          ...describe(resource, this.before.get(keyOf(resource)), verdict),
          ...renamed,
          place: { file, range: key.range },
        },
      ];
    });
    return [...gone, ...kept];
  }

  /** It lies in a nested stack whose template only the other version has at hand, so nothing can be said of it. */
  private isUnseen({ stack: { parent } }: Resource, other = this.now): boolean {
    const twin = parent && other.stacks.find(({ id }) => id === parent.stack.id)?.resources.get(parent.name);
    return (
      parent !== undefined &&
      ((twin && withMembers(twin).some(({ resolved }) => resolved.kind === 'missing')) || this.isUnseen(parent, other))
    );
  }

  private readonly fate = (resource: Resource): Verdict | undefined => {
    if (!this.verdicts.has(resource)) {
      // A cycle leads back here, and then finds no change.
      this.verdicts.set(resource, undefined);
      this.verdicts.set(resource, this.restricted(resource, this.decide(resource)));
    }
    return this.verdicts.get(resource);
  };

  private decide(after: Resource): Verdict | undefined {
    const before = this.before.get(keyOf(after));
    if (!before) return this.isUnseen(after, this.old) ? undefined : { action: 'add', reason: 'It is new.' };
    const own = judge(before, after, this.fate);
    const members = after.members.map((member): Verdict | undefined => {
      const verdict = this.fate(member);
      return verdict && verdict.action !== 'add'
        ? {
            action: verdict.action,
            property: `members: ${verdict.property ?? ''}`,
            reason: `In each member, ${verdict.reason.replace(/^Its?\b/, (word) => word.toLowerCase())}`,
          }
        : undefined;
    });
    const fewer = (before.count ?? 0) - (after.count ?? before.count ?? 0);
    const shrinks: Verdict | undefined =
      fewer > 0
        ? { action: 'update', property: 'members removed', reason: `It loses ${plural(fewer, 'member')}.` }
        : undefined;
    const inside = [...(after.child?.resources.values() ?? [])].filter(({ enabled }) => enabled);
    const left = [...(before.child?.resources.values() ?? [])].filter(({ enabled }) => enabled);
    const nestedChanges = after.child && before.child && (inside.some(this.fate) || inside.length !== left.length);
    const swapped =
      before.resolved.kind === 'missing' &&
      after.resolved.kind === 'missing' &&
      before.typeName.split('/').at(-1) !== after.typeName.split('/').at(-1);
    return gravest([
      shrinks,
      own,
      ...members,
      nestedChanges ? { action: 'update', reason: 'Resources inside it change.' } : undefined,
      swapped ? { action: 'may-replace', reason: 'Its template changes, and neither is at hand.' } : undefined,
    ]);
  }

  /** An environment can forbid updating or replacing a resource of the root stack. */
  private restricted(resource: Resource, verdict: Verdict | undefined): Verdict | undefined {
    if (resource.stack.parent || (verdict?.action !== 'update' && verdict?.action !== 'replace')) return verdict;
    const forbids = this.now.environment.files.some(({ document }) =>
      [...entriesOf(nodeAt(document.root, 'resource_registry', 'resources'))].some(
        ([pattern, { value }]) =>
          matchesName(pattern, resource.name) &&
          [toData(nodeAt(value, 'restricted_actions'))].flat().includes(verdict.action),
      ),
    );
    return forbids
      ? { ...verdict, action: 'refuse', reason: `${verdict.reason} The environment's restricted_actions forbid that.` }
      : verdict;
  }
}

function describe(resource: Resource, running: Resource | undefined, verdict: Verdict): ResourceChange {
  const loses = running && lossOf(running, verdict);
  const property = verdict.property?.replace(/^members(: | removed)/, '');
  return {
    stack: resource.stack.id,
    resource: resource.name,
    type: resource.typeName,
    action: verdict.action,
    reason: verdict.reason,
    ...(property && { property }),
    ...(loses && { loses }),
  };
}

/** A removed resource and an added one of its type in its stack, if they are the only such pair or are alike. */
function likelyRename(
  gone: Resource,
  removed: readonly Resource[],
  added: readonly Resource[],
): [[Resource, Resource]] | undefined {
  const isKin = (other: Resource): boolean => other.stack.id === gone.stack.id && other.typeName === gone.typeName;
  const candidates = added.filter(isKin).slice(0, 50);
  const distance = (other: Resource): number =>
    differences(gone.properties, other.properties, undefined, () => undefined).length;
  const match =
    candidates.find((other) => distance(other) === 0) ??
    (candidates.length === 1 && removed.filter(isKin).length === 1
      ? candidates.find((other) => distance(other) <= 2)
      : undefined);
  return match && [[gone, match]];
}
