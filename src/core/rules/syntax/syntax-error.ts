import type { Rule } from '../rule.ts';
import { documentsOf } from './documents.ts';

export const syntaxError: Rule = {
  id: 'syntax-error',
  category: 'syntax',
  doc: {
    title: 'The file is not valid YAML or JSON',
    why: 'The client refuses the file before anything is sent. It reads a file that opens with "{" as JSON only, and any other as YAML 1.1.',
    bad: `
      resources:
        net:
          type: OS::Neutron::Net
          properties: { name: front
    `,
    good: `
      resources:
        net:
          type: OS::Neutron::Net
          properties: { name: front }
    `,
  },
  *check(model) {
    for (const { file, document, stack } of documentsOf(model)) {
      const template = model.stacks.find((other) => other.template.file === file)?.template;
      for (const { message, range } of document.problems) {
        const holder = [...(template?.resources.values() ?? [])].findLast(({ pair }) => pair.key.start <= range.start);
        const nextSection =
          document.root?.kind === 'map'
            ? document.root.pairs.find(({ key }) => key.start > (holder?.pair.key.start ?? 0))
            : undefined;
        const inside = holder && range.start <= (nextSection?.key.start ?? document.text.length);
        yield { file, range, stack, severity: 'error', message, resources: inside ? [holder.name] : [] };
      }
    }
  },
};
