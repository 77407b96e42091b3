import { buildModel } from '../project/build-model.ts';
import type { Binding } from '../project/model.ts';
import type { Project } from '../project/project.ts';
import { knownData } from '../project/value.ts';
import { type Data, isDataList } from '../yaml/data.ts';
import { parseYaml } from '../yaml/parse.ts';
import { renderPair } from '../yaml/render.ts';
import { styleOf } from '../yaml/style.ts';
import { stringOf } from '../yaml/tree.ts';
import { printable } from './printable.ts';

/** `blank` names the parameters that the user still has to fill in. */
export type ParameterFile = { name: string; text: string; blank: string[] };

/** Every parameter with its present value: an environment file for Heat, a parameters file for AWS. */
export function toParameterFile(project: Project, { secrets = false } = {}): ParameterFile {
  const { root, target } = buildModel(project);
  const rows = [...root.parameters.values()].map((binding) => {
    const withheld = binding.definition.hidden && !secrets;
    const value = withheld ? undefined : (knownData(binding.value) ?? knownData(binding.given));
    return {
      name: binding.definition.name,
      binding,
      value,
      blank: value === undefined && binding.source !== 'default',
    };
  });
  const blank = rows.filter((row) => row.blank).map(({ name }) => name);
  if (target === 'aws') {
    const entries = rows
      .filter((row) => row.blank || row.value !== undefined)
      .map(({ name, value = '' }) => ({ ParameterKey: name, ParameterValue: asText(value) }));
    return { name: 'parameters.json', text: `${JSON.stringify(entries, null, 2)}\n`, blank };
  }
  const style = styleOf(parseYaml('a:\n  b: c\n'));
  // Heat reads a null as "not given", so a blank that is forgotten is refused rather than deployed.
  const entries = rows.map(({ name, binding, value = null }) =>
    [...commentsOn(binding).map((line) => `  # ${line}`), ...renderPair(name, value, style, 2)].join('\n'),
  );
  const text = entries.length ? `parameters:\n${entries.join('\n\n')}\n` : 'parameters: {}\n';
  return { name: 'environment.yaml', text, blank };
}

function commentsOn({ definition, source }: Binding): string[] {
  const { fields, type, hidden } = definition;
  const description = stringOf((fields.get('description') ?? fields.get('Description'))?.value) ?? '';
  const facts = [type, !definition.default && 'required', hidden && 'hidden', source === 'default' && 'the default'];
  const lines = description.replace(/\s+/g, ' ').match(/\S.{0,98}(?=\s|$)|\S+/gu) ?? [];
  return [...lines.map(printable), `(${facts.filter(Boolean).join(', ')})`];
}

function asText(value: Data): string {
  if (isDataList(value)) return value.map(asText).join(',');
  return typeof value === 'string' ? value : JSON.stringify(value);
}
