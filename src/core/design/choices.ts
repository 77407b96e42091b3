import type { Project } from '../project/project.ts';
import type { ValueType } from '../template/catalog-types.ts';
import type { Data, Path } from '../yaml/data.ts';
import { VALUE_TYPE_OF } from './definitions.ts';
import { type Scene, sceneOf } from './scene.ts';
import { type Site, siteAt } from './site.ts';
import { offerOf, referenceTo, targetsOf } from './slots.ts';

/** Something that a value can be read from. `apt` ones are what the property is for, not merely of its type. */
export type Source = {
  kind: 'parameter' | 'resource' | 'attribute';
  label: string;
  detail: string;
  value: Data;
  apt: boolean;
};

function fits(wanted: ValueType, given: ValueType): boolean {
  const numeric = (type: ValueType): boolean => type === 'integer' || type === 'number';
  return (
    wanted === 'any' ||
    given === 'any' ||
    wanted === given ||
    (numeric(given) && (numeric(wanted) || wanted === 'string'))
  );
}

/** The parameters, resources and attributes that fit a place, the apt ones first. */
export function sourcesFor(project: Project, file: string, path: Path): Source[] {
  const scene = sceneOf(project, file);
  return sourcesAt(scene, siteAt(scene, path));
}

export function sourcesAt(scene: Scene, { path, schema, owner }: Site): Source[] {
  const { dialect, parameters, resources, language } = scene.template;
  const wanted = schema.type;
  const targets = owner && wanted !== 'list' ? targetsOf(scene, owner.type, owner.keys, schema) : [];
  const key = owner?.keys.at(-1)?.toLowerCase();
  const others = [...resources.values()].filter(({ name }) => path[0] !== dialect.keys.resources || name !== path[1]);
  const sources: Source[] = [];
  for (const { name, type } of others) {
    const value = referenceTo(scene, name, targets);
    const attribute = offerOf(scene, scene.typeOf(name), targets)?.attribute;
    if (value !== undefined) {
      const label = attribute ? `${name} › ${attribute.replace('first_', '')}` : name;
      sources.push({ kind: attribute ? 'attribute' : 'resource', label, detail: type, value, apt: true });
    }
  }
  for (const { name, type = 'string' } of parameters.values()) {
    if (!fits(wanted, VALUE_TYPE_OF[type])) continue;
    const apt = key !== undefined && name.toLowerCase().includes(key);
    sources.push({
      kind: 'parameter',
      label: name,
      detail: `${type} parameter`,
      value: dialect.spellParameter(name),
      apt,
    });
  }
  // Where a kind of resource is wanted, another's id is wrong; only an output that we cannot see into might do.
  const enumerated = schema.constraints.some(({ kind }) => kind === 'allowed-values');
  for (const { name, type } of enumerated ? [] : others) {
    const facts = scene.typeOf(name);
    if (targets.length > 0 && !scene.inside(facts) && facts?.name !== 'OS::Heat::Value') continue;
    if (targets.length === 0 && fits(wanted, 'string'))
      sources.push({
        kind: 'resource',
        label: name,
        detail: `id of the ${type}`,
        value: dialect.spellResource(name),
        apt: false,
      });
    for (const [attribute, { type: given, support }] of facts?.attributes ?? []) {
      const label = `${name} › ${attribute}`;
      if (support !== 'supported' || !fits(wanted, given) || sources.some((each) => each.apt && each.label === label))
        continue;
      const detail = given === 'any' ? 'attribute' : `${given} attribute`;
      sources.push({ kind: 'attribute', label, detail, value: dialect.spellAttribute(name, [attribute]), apt: false });
    }
  }
  for (const name of targets.length === 0 && !enumerated && fits(wanted, 'string') ? language.pseudoParameters : [])
    sources.push({
      kind: 'parameter',
      label: name,
      detail: 'pseudo parameter',
      value: dialect.spellParameter(name),
      apt: false,
    });
  return sources.sort((a, b) => Number(b.apt) - Number(a.apt));
}
