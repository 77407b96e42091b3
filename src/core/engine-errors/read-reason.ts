import type { Model, Resource } from '../project/model.ts';
import { signalsOf } from '../signals/waits.ts';
import { mentionsIn } from '../template/mentions.ts';
import { listOf } from '../text/wording.ts';
import { entriesOf, nodeAt } from '../yaml/tree.ts';
import { type Reading, type Suspect, suspect } from './explanation.ts';
import { namesIn, rangeBelow, resourceAt } from './locate.ts';
import { readCycle } from './read-cycle.ts';
import type { Failure } from './split-failures.ts';

type Reader = (model: Model, reason: string, subject: Resource | undefined) => Reading | undefined;

/** What one failure says, and where. */
export function readReason(model: Model, { names, reason }: Failure): Reading | undefined {
  const inner = namesIn(reason);
  // The reason repeats the name that the failure is listed under.
  const path = [
    ...names.slice(0, names.includes(inner[0] ?? '') ? names.lastIndexOf(inner[0] ?? '') : undefined),
    ...inner,
  ];
  const old = /(?:^|[\s:(])([^\s.:(]+)\.Properties\b|Property error\s*:\s*([^\s.:]+):\s/.exec(reason);
  const subject = resourceAt(model, path) ?? resourceAt(model, [old?.[1] ?? old?.[2] ?? '']);
  for (const read of [readCycle, readAbort, readTimeout, readName, readPath]) {
    const reading = read(model, reason, subject);
    if (reading) return reading;
  }
  return undefined;
}

const readAbort: Reader = (_model, reason, subject) =>
  subject && /\b(aborted|cancell?ed)\b/i.test(reason)
    ? {
        summary: '',
        suspects: [suspect('bystander', subject, `${subject.name} was stopped because something else failed.`)],
      }
    : undefined;

const readTimeout: Reader = (model, reason, subject) => {
  const counts = /(\d+) of (\d+) received|Received (\d+) conditions? when expecting (\d+)/i.exec(reason);
  if (!counts && !/WaitCondition(Timeout|Failure)/.test(reason)) return undefined;
  const { waits } = signalsOf(model);
  const wait =
    waits.find(({ condition }) => condition === subject) ?? (!subject && waits.length === 1 ? waits[0] : undefined);
  if (!wait) return undefined;
  const { condition, handle } = wait;
  const signallers = handle.signallers.map(({ resource }) => resource);
  const what = counts
    ? `got ${counts[1] ?? counts[3]} of ${counts[2] ?? counts[4]} signals in time`
    : /Failure/.test(reason)
      ? 'was told of a failure'
      : 'timed out';
  if (signallers.length === 0) {
    return {
      summary: `${condition.name} ${what}. Nothing in the project is given its handle.`,
      suspects: [suspect('cause', condition, `Nothing signals ${condition.name}.`)],
    };
  }
  return {
    summary: `${condition.name} ${what}. The cause lies with ${listOf([...new Set(signallers.map(({ name }) => name))])}: the script, or the way from there to the engine.`,
    suspects: [
      ...signallers.map((resource) => {
        const script = ['user_data', 'UserData', 'config']
          .map((key) =>
            entriesOf(nodeAt(resource.definition.pair.value, resource.stack.template.dialect.keys.properties)).get(key),
          )
          .find(Boolean);
        return suspect('cause', resource, `${resource.name} should send the signal.`, script?.key.range);
      }),
      suspect('bystander', condition, `${condition.name} only waits for it.`),
      suspect('bystander', handle.resource, `${handle.resource.name} is its handle.`),
    ],
  };
};

/** Messages that name something missing, and not always where it is named. */
const readName: Reader = (model, reason, subject) => {
  const stacks = subject ? [subject.stack] : model.stacks;
  const [, target, holder] =
    /specified reference "([^"]+)"(?: \(in ([^\s.)]+))?/.exec(reason) ??
    /Unresolved resource dependencies \[([^\],]+)/.exec(reason) ??
    [];
  const [, owner, attribute] = /Referenced Attribute \((\S+) ([^)]+)\)/.exec(reason) ?? [];
  const parameter = /The Parameter \((\S+)\) was not|Parameter '(.+?)' is invalid/.exec(reason)?.slice(1).find(Boolean);
  const type = /(?:Resource Type \(|Unknown resource Type ?: ?)([^\s)]+)/i.exec(reason)?.[1];
  const name = target ?? owner ?? parameter;
  const suspects = stacks.flatMap(({ id, template, resources }): Suspect[] => {
    const { file, dialect, parameters } = template;
    const declared = parameters.get(parameter ?? '');
    if (declared)
      return [
        {
          role: 'cause',
          stack: id,
          file,
          range: declared.pair.key.range,
          message: `The parameter ${declared.name} has no usable value.`,
        },
      ];
    if (type)
      return [...resources.values()]
        .filter(({ typeName }) => typeName === type)
        .map((resource) =>
          suspect('cause', resource, `The cloud does not know ${type}.`, resource.typeOrigin.node?.range),
        );
    const mentions = mentionsIn(template).filter(
      (mention) =>
        mention.name === name && (attribute === undefined || attribute.includes(mention.attribute?.name ?? '\0')),
    );
    const held = mentions.filter(({ path }) => path[1] === holder);
    return (held.length > 0 ? held : mentions).map(({ path, node, attribute: read }) => ({
      role: 'cause',
      stack: id,
      file,
      range: (attribute && read ? read.node : node).range,
      ...(path[0] === dialect.keys.resources && { resource: String(path[1]) }),
      message: attribute
        ? `${path[1]} reads ${attribute}, which ${name} does not have.`
        : `${path[1]} names ${name}, which does not exist or is disabled.`,
    }));
  });
  const summary = type
    ? `The type ${type} is not known to the cloud.`
    : attribute
      ? `${name} has no attribute ${attribute}.`
      : parameter
        ? `The parameter ${name} is missing or has a wrong value.`
        : `Nothing is named ${name}.`;
  return suspects.length > 0 ? { summary, suspects } : undefined;
};

const readPath: Reader = (model, reason, subject) => {
  const output = /\boutputs\.([^\s.:]+)((?:[.[][^\s:]*)?)/i.exec(reason);
  const stack = subject?.child ?? model.root;
  const pair = output && stack.template.outputs.get(output[1] ?? '');
  const text = reason.replace(/^.*(?:resources|outputs|Properties)[.[][^\s]*:\s|^(ERROR|Property error)\s*:\s*/, '');
  if (pair) {
    const range = rangeBelow(pair.value, output[2] ?? '', pair.key.range);
    return {
      summary: `The output ${pair.name} is at fault.`,
      suspects: [{ role: 'cause', stack: stack.id, file: stack.template.file, range, message: text }],
    };
  }
  if (!subject) return undefined;
  const { definition, name } = subject;
  const start = reason.lastIndexOf(`${name}.`);
  let path = start < 0 ? '' : (/^[^\s:]*/.exec(reason.slice(start + name.length))?.[0] ?? '');
  const key =
    /Unknown Property (\S+)|same time: ([^\s,]+)/.exec(reason)?.slice(1).find(Boolean) ??
    /Property error\s*:\s*[^\s.:]+:\s+(\w+)/.exec(reason)?.[1];
  if (key) path = `${path || subject.stack.template.dialect.keys.properties}.${key}`;
  const holders: Suspect[] = [];
  for (let above = subject.stack.parent; above; above = above.stack.parent)
    holders.push(suspect('bystander', above, `${above.name} failed only because it holds ${name}.`));
  return {
    summary: `${name} is at fault.`,
    suspects: [
      suspect(
        'cause',
        subject,
        text || `${name} failed.`,
        rangeBelow(definition.pair.value, path, definition.pair.key.range),
      ),
      ...holders,
    ],
  };
};
