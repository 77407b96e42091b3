import { liveResources } from '../../project/live-resources.ts';
import { namedFiles } from '../../project/named-files.ts';
import { placeOf } from '../../project/value.ts';
import { LIMITS } from '../../text/limits.ts';
import { thousands } from '../../text/wording.ts';
import type { Rule } from '../rule.ts';
import { atResource, surelyCreated } from '../subjects.ts';

export const endlessNesting: Rule = {
  id: 'endless-nesting',
  category: 'nested',
  doc: {
    title: 'A template includes itself, or a project nests beyond the limits',
    why: 'Heat follows the templates until it reaches its nesting limit, and then refuses the stack. The same goes for types that a registry maps to each other.',
    bad: 'resources:\n  again: { type: main.yaml }\n',
    good: {
      'main.yaml': 'resources:\n  once: { type: net.yaml }\n',
      'net.yaml': 'resources:\n  net: { type: OS::Neutron::Net }\n',
    },
  },
  *check(model) {
    const most = thousands(LIMITS.resources);
    for (const { template, id } of model.stacks) {
      if (template.resources.size <= LIMITS.resources) continue;
      const message = `This template has ${thousands(template.resources.size)} resources. Hotplate reads up to ${most}.`;
      yield {
        file: template.file,
        stack: id,
        range: template.versionPair?.key.range ?? { start: 0, end: 0 },
        severity: 'error',
        category: 'syntax',
        message,
      };
    }
    // The client follows every template that a registry names, whether or not a resource uses it.
    const entered = new Set(model.stacks.map(({ template }) => template.file));
    for (const { path, by, node, kind } of namedFiles(model.project, model.sources)) {
      if (kind === 'template' && path === by && !entered.has(by))
        yield { file: by, range: node.range, severity: 'error', message: `${by} includes itself.` };
    }
    let sizeReported = false;
    for (const resource of liveResources(model)) {
      const { refusal, resolved, stack } = resource;
      const place = () => ({ ...atResource(resource), ...placeOf(resource.typeOrigin), severity: 'error' as const });
      if (resolved.kind === 'loop')
        yield { ...place(), message: `The resource registry maps ${resource.typeName} in a circle.` };
      if (refusal === 'depth')
        yield {
          ...place(),
          message: `Stacks are nested more than ${LIMITS.stackDepth} deep here. Hotplate stops at that.`,
        };
      if (refusal === 'size' && !sizeReported) {
        sizeReported = true;
        yield {
          ...place(),
          message: `With its nested stacks the project has more than ${most} resources. Hotplate stops at that.`,
        };
      }
      if (refusal !== 'recursion') continue;
      const chain = [resolved.name];
      for (
        let above: typeof stack | undefined = stack;
        above;
        above = above.template.file === resolved.name ? undefined : above.parent?.stack
      )
        chain.unshift(above.template.file);
      // A condition can end the descent, which only its values at each level would tell.
      const guarded = !surelyCreated(resource) || resource.definition.fields.has(stack.template.dialect.keys.condition);
      yield {
        ...place(),
        ...(guarded && { severity: 'warning' as const }),
        message: `${resolved.name} includes itself: ${chain.join(' → ')}.`,
      };
    }
  },
};
