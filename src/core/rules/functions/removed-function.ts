import { consequenceFor } from '../consequence.ts';
import type { Rule } from '../rule.ts';
import { atNode, ownersIn, readableStacks } from '../subjects.ts';
import { translation } from './translate.ts';

const example = (name: string): string => `
      resources:
        net: { type: OS::Neutron::Net }
        port:
          type: OS::Neutron::Port
          properties:
            network: { ${name}: net }
    `;

export const removedFunction: Rule = {
  id: 'removed-function',
  category: 'schema',
  doc: {
    title: 'The template version no longer has a function',
    why: "Heat refuses the stack. HOT dropped CloudFormation's functions in version 2014-10-16, and Fn::Select in 2015-10-15.",
    bad: example('Ref'),
    good: example('get_resource'),
  },
  *check(model) {
    for (const owner of readableStacks(model).flatMap(ownersIn)) {
      for (const { kind, message, node, call, certain } of owner.trail.faults) {
        if (kind !== 'removed' || !call) continue;
        const { note, ...consequence } = consequenceFor(owner, 'validated', certain);
        const advice =
          call.name === 'Fn::Select' ? ' get_param and get_attr take the index as a further argument.' : '';
        yield {
          ...atNode(owner.stack, node),
          ...consequence,
          message: message + advice + note,
          fixes: translation(owner.stack.template, call.pair),
        };
      }
    }
  },
};
