import { knownString } from '../../project/value.ts';
import { didYouMean, type Nearest, nearest } from '../../text/nearest.ts';
import { quote } from '../../text/wording.ts';
import { consequenceFor } from '../consequence.ts';
import type { Rule } from '../rule.ts';
import { removeEntry, respellKey } from '../simple-fixes.ts';
import { atNode, ownersIn, readableStacks, relatedAt } from '../subjects.ts';

const example = (key: string): string => `
      resources:
        greeting:
          type: OS::Heat::SoftwareConfig
          properties:
            config:
              str_replace:
                template: echo "This is %stack_name%"
                params:
                  '${key}': { get_param: OS::stack_name }
    `;

export const unusedReplacement: Rule = {
  id: 'unused-replacement',
  category: 'reference',
  doc: {
    title: 'A key of str_replace does not occur in its template',
    why: 'If the key is misspelt, the placeholder reaches the server as it is. The strict forms of str_replace refuse the stack.',
    bad: example('%stack-name%'),
    good: example('%stack_name%'),
  },
  *check(model) {
    for (const owner of readableStacks(model).flatMap(ownersIn)) {
      const { file } = owner.stack.template;
      for (const { kind, message, node, call, value, certain } of owner.trail.faults) {
        if (kind !== 'unused-key' || !value) continue;
        const pair = node.parent?.kind === 'pair' && node.parent !== call?.pair ? node.parent : undefined;
        const keys = pair?.parent.pairs.map(({ name }) => name) ?? [];
        const match = pair && likelyPlaceholder(pair.name, knownString(value) ?? '', keys);
        const strict = call?.name.endsWith('strict');
        const references = owner.trail.references.some(
          (reference) =>
            reference.kind === 'resource' &&
            pair &&
            reference.node.start >= pair.value.start &&
            reference.node.range.end <= pair.value.range.end,
        );
        // Shared params, and a template that a parameter supplies, may leave keys over by design.
        const byDesign = value.via?.kind === 'parameter' || pair?.parent.anchor !== undefined;
        if (byDesign && !strict) continue;
        yield {
          ...atNode(owner.stack, node),
          severity: strict
            ? consequenceFor(owner, 'run', certain).severity
            : match || value.via?.kind !== 'file'
              ? 'warning'
              : 'info',
          message: `${message}${strict ? ', which the strict form refuses' : ', so its value goes nowhere'}.${didYouMean(match)}`,
          related: [relatedAt(value.origin, 'The template.')],
          fixes: pair
            ? [
                ...respellKey(file, pair, match),
                ...(keys.length > 1
                  ? [
                      removeEntry(
                        file,
                        pair,
                        `Remove ${quote(pair.name)}${references ? ', and the wait that it causes' : ''}`,
                        'review',
                      ),
                    ]
                  : []),
              ]
            : [],
        };
      }
    }
  },
};

/** A word of the text that is marked like `key` and nearly equal to it, and that no other key replaces. */
function likelyPlaceholder(key: string, text: string, keys: readonly string[]): Nearest | undefined {
  const [, open = '', close = ''] = /^([^a-z\d]*).*?([^a-z\d]*)$/is.exec(key.slice(0, 200)) ?? [];
  const literal = (mark: string): string => mark.replace(/\W/g, '\\$&');
  const words =
    text.match(new RegExp(`${literal(open)}[a-z\\d][\\w.-]{0,80}?${close ? literal(close) : '(?![\\w-])'}`, 'gi')) ??
    [];
  const match = nearest(key, new Set(words.filter((word) => !keys.some((other) => word.includes(other)))));
  // Without marks, any word of a script may look like the key.
  return match && (open || match.evident)
    ? { ...match, evident: match.evident && open !== '' && close !== '' }
    : undefined;
}
