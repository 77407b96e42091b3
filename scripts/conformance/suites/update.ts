import { heatCatalog } from '../../../src/core/catalog/heat-catalog.ts';
import { type Data, type DataMap, type Project, type PropertySchema, previewUpdate } from '../../../src/core/index.ts';
import { askHeat } from '../oracle.ts';
import type { Disagreement, Suite } from '../suite.ts';

type Trial = [type: string, old: DataMap, changed: DataMap];

/** A value of the right shape. The two versions differ. */
function sample(schema: PropertySchema, version: 0 | 1): Data {
  const allowed = schema.constraints.find((constraint) => constraint.kind === 'allowed-values')?.values;
  if (schema.type === 'list')
    return [schema.item ? sample(schema.item, version) : (allowed?.[version] ?? `item-${version}`)];
  if (schema.type === 'map') {
    const keys = [...(schema.properties ?? [])]
      .filter(([, { support }]) => support === 'supported')
      .filter(([, { required }], at) => required || at === 0);
    return schema.properties
      ? Object.fromEntries(keys.map(([key, inner]) => [key, sample(inner, version)]))
      : { key: `value-${version}` };
  }
  return (
    allowed?.[version] ??
    (schema.type === 'boolean'
      ? version === 1
      : schema.type === 'integer' || schema.type === 'number'
        ? version + 1
        : `text-${version}`)
  );
}

function trials(): Trial[] {
  const found = heatCatalog.names().flatMap((name): Trial[] => {
    const type = heatCatalog.get(name);
    // Groups and nested stacks are entered by every update, so Heat's answer for the holder says nothing.
    if (
      !type ||
      type.newer ||
      type.openAttributes ||
      /Group$|Stack$|LoadBalancing::|Mistral::External|TestResource/.test(name.replace(/SecurityGroup|ServerGroup/, ''))
    )
      return [];
    const usable = [...type.properties].filter(
      ([, { support, implemented, newer }]) => support === 'supported' && implemented && !newer,
    );
    const base = Object.fromEntries(
      usable.filter(([, { required }]) => required).map(([key, schema]) => [key, sample(schema, 0)]),
    );
    return usable.map(([key, schema]) => [
      name,
      { ...base, [key]: sample(schema, 0) },
      { ...base, [key]: sample(schema, 1) },
    ]);
  });
  const policies = Object.entries({
    user_data: ['IGNORE', 'REBUILD'],
    image: ['REPLACE'],
    flavor: ['REPLACE'],
  }).flatMap(([key, values]) =>
    values.map((policy): Trial => {
      const base = { flavor: 'small', [`${key}_update_policy`]: policy };
      return ['OS::Nova::Server', { ...base, [key]: 'a' }, { ...base, [key]: 'b' }];
    }),
  );
  return [...found, ...policies];
}

function projectOf(type: string, properties: DataMap): Project {
  const text = JSON.stringify({ heat_template_version: '2021-04-16', resources: { it: { type, properties } } });
  return { files: [{ path: 'main.json', text }], entry: 'main.json' };
}

/** Changes each property of each type in turn, and compares our verdict with that of Heat's own update logic. */
export const run: Suite = async () => {
  const all = trials();
  const answers = await askHeat<{ judged: boolean; action?: string | null }>('ask-update.py', all);
  const judged = all.flatMap((trial, at) =>
    answers[at]?.judged ? [[...trial, answers[at]?.action ?? undefined] as const] : [],
  );
  const disagreements = judged.flatMap(([type, old, changed, theirs]): Disagreement[] => {
    const preview = previewUpdate(projectOf(type, old), projectOf(type, changed));
    const ours = preview.ok ? preview.changes[0]?.action : preview.reason;
    return ours === theirs
      ? []
      : [{ subject: type, problem: `${JSON.stringify(changed)}: Heat says ${theirs}, and we say ${ours}` }];
  });
  return { compared: judged.length, disagreements, notes: [`${new Set(judged.map(([type]) => type)).size} types`] };
};
