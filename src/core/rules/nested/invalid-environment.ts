import { readTypeFile } from '../../catalog/custom-types.ts';
import { ENVIRONMENT_SECTIONS, type EnvironmentFile } from '../../project/environment.ts';
import type { Model } from '../../project/model.ts';
import { didYouMean, nearest } from '../../text/nearest.ts';
import { listOf, quote } from '../../text/wording.ts';
import { describeNode, entriesOf, isNull, resolve, stringOf } from '../../yaml/tree.ts';
import type { Finding, Rule } from '../rule.ts';
import { removeEntry, respellKey } from '../simple-fixes.ts';

const main = `
      parameters:
        size: { type: number }
      resources:
        disk:
          type: OS::Cinder::Volume
          properties: { size: { get_param: size } }
    `;

export const invalidEnvironment: Rule = {
  id: 'invalid-environment',
  category: 'schema',
  doc: {
    title: 'An environment has an unknown or empty section, or sets a parameter that does not exist',
    why: 'Heat refuses the stack. A value for a parameter of a nested template goes under parameter_defaults, which may name anything.',
    bad: { 'main.yaml': main, 'env.yaml': 'parameters:\n  sise: 10\n' },
    good: { 'main.yaml': main, 'env.yaml': 'parameters:\n  size: 10\n' },
  },
  *check(model) {
    for (const environment of model.environment.files)
      if (environment.document.readable) yield* sectionFaults(environment);
    if (model.root.template.document.readable && model.root.template.versionPair) yield* strayValues(model);
    for (const file of model.project.typeFiles ?? []) {
      const reading = readTypeFile(model.sources.text(file) ?? '');
      if (!reading.ok) yield { file, range: { start: 0, end: 0 }, severity: 'warning', message: reading.reason };
    }
  },
};

function* sectionFaults({ file, document }: EnvironmentFile): Iterable<Finding> {
  const root = resolve(document.root);
  if (root && root.kind !== 'map') {
    yield {
      file,
      range: root.range,
      severity: 'error',
      message: `An environment is a map of sections, but this file is ${describeNode(root)}.`,
    };
  }
  for (const [name, pair] of entriesOf(root)) {
    const base = { file, range: pair.key.range, severity: 'error' } as const;
    const wanted = name === 'encrypted_param_names' || name === 'event_sinks' ? 'list' : 'map';
    if (!ENVIRONMENT_SECTIONS.includes(name)) {
      const match = nearest(name, ENVIRONMENT_SECTIONS);
      const hint = didYouMean(match) || ` There are ${listOf(ENVIRONMENT_SECTIONS)}.`;
      yield {
        ...base,
        message: `${quote(name)} is not a section of an environment.${hint}`,
        fixes: respellKey(file, pair, match),
      };
    } else if (isNull(pair.value)) {
      yield {
        ...base,
        message: `"${name}" is empty, which Heat refuses.`,
        fixes: [removeEntry(file, pair, 'Remove the empty section', 'safe')],
      };
    } else if (resolve(pair.value).kind !== wanted) {
      yield { ...base, message: `"${name}" must be a ${wanted}, but is ${describeNode(pair.value)}.` };
    }
    for (const { name: type, key, value } of name === 'resource_registry' ? entriesOf(pair.value).values() : []) {
      if (stringOf(value) !== undefined || resolve(value).kind === 'map' || isNull(value)) continue;
      yield {
        ...base,
        range: key.range,
        message: `${quote(type)} must map to a type or a template, but maps to ${describeNode(value)}.`,
      };
    }
  }
}

function* strayValues({ environment, root, stacks }: Model): Iterable<Finding> {
  const { template } = root;
  // Heat takes the first set of values whole, and from later files only the names that it knows.
  const [first] = [...environment.parameters.values()].flat();
  for (const [name, settings] of environment.parameters) {
    for (const { pair, value } of template.parameters.has(name) ? [] : settings) {
      const match = nearest(name, template.parameters.keys());
      const nested = stacks.find((stack) => stack.parameters.has(name))?.template.file;
      const refused = pair?.parent === first?.pair?.parent || nested !== undefined;
      const hint = nested ? ` ${nested} has one, which only parameter_defaults reaches.` : didYouMean(match);
      yield {
        file: value.origin.file,
        range: pair?.key.range ??
          entriesOf(template.document.root).get(template.dialect.keys.parameters)?.key.range ?? { start: 0, end: 0 },
        severity: refused ? 'error' : 'warning',
        category: 'reference',
        message: `A value is given for ${quote(name)}, but ${template.file} has no such parameter${refused ? '' : ', so it is ignored'}.${hint}`,
        fixes: pair
          ? [
              ...respellKey(value.origin.file, pair, match),
              removeEntry(value.origin.file, pair, `Remove ${quote(name)}`, 'review', 0),
            ]
          : [],
      };
    }
  }
}
