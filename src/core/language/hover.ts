import { ANY } from '../design/definitions.ts';
import { type Scene, sceneOf } from '../design/scene.ts';
import { isDefinition, siteAt } from '../design/site.ts';
import type { Project } from '../project/project.ts';
import { mentionsIn } from '../template/mentions.ts';
import type { Range } from '../text/range.ts';
import { forEachPair, pathOf, stringOf, type YamlPair } from '../yaml/tree.ts';
import { functionsAt, withoutBranches } from './arguments.ts';
import {
  type Description,
  describeKey,
  describeParameter,
  describeType,
  descriptionOf,
  OPERATIONS,
} from './descriptions.ts';
import { type Entity, occurrencesIn, touches } from './symbols.ts';

export type Hover = Description & { range: Range };

/** Says what the name, type, property or function at an offset is. */
export function hoverAt(project: Project, file: string, offset: number): Hover | undefined {
  const scene = sceneOf(project, file);
  const placed = (description: Description | undefined, range: Range) => description && { ...description, range };
  const named = occurrencesIn(scene).find(({ range }) => touches(range, offset));
  if (named) return placed(describeEntity(sceneOf(project, named.entity.file), named.entity), named.range);

  const read = mentionsIn(scene.template).find(
    ({ attribute, form }) => form !== 'placeholder' && attribute && touches(attribute.node.range, offset),
  );
  const type = read && scene.typeOf(read.name);
  const attribute = read?.attribute && type?.attributes.get(read.attribute.name);
  if (read?.attribute && attribute) {
    const lines = [
      `Attribute of ${type?.name}`,
      ...(attribute.support === 'supported' ? [] : [`It is ${attribute.support}.`]),
    ];
    return { title: `${read.attribute.name}: ${attribute.type}`, lines, range: read.attribute.node.range };
  }

  let pair: YamlPair | undefined;
  forEachPair(scene.template.document.root, (each) => {
    if (touches(each.key.range, offset) || (each.value.kind === 'scalar' && touches(each.value.range, offset)))
      pair = each;
  });
  if (!pair) return undefined;
  const path = withoutBranches(scene, pathOf(pair));
  if (!touches(pair.key.range, offset)) {
    const isType = /^type$/i.test(pair.name) && isDefinition(scene, siteAt(scene, path.slice(0, -1)));
    const written = isType ? scene.type(stringOf(pair.value) ?? '', String(path[1])) : undefined;
    return placed(written && describeType(written), pair.value.range);
  }
  const operation =
    path.length > 2 && pair.parent.pairs.length === 1 ? functionsAt(scene, path).get(pair.name) : undefined;
  if (operation) return { title: pair.name, lines: [OPERATIONS[operation]], range: pair.key.range };
  const site = siteAt(scene, path);
  return site.owner?.keys.length && site.schema !== ANY ? placed(describeKey(scene, site), pair.key.range) : undefined;
}

function describeEntity(scene: Scene, { kind, name }: Entity): Description | undefined {
  const { resources, outputs, conditions, document } = scene.template;
  if (kind === 'parameter') return describeParameter(scene, name);
  if (kind === 'output')
    return outputs.has(name)
      ? { title: `${name}: output of ${scene.file}`, lines: [descriptionOf(scene, 'outputs', name)].filter(Boolean) }
      : undefined;
  if (kind === 'condition') {
    const range = conditions.get(name)?.value.range;
    return (
      range && {
        title: `${name}: condition`,
        lines: [document.text.slice(range.start, range.end).replace(/\s+/g, ' ')],
      }
    );
  }
  const resource = resources.get(name);
  const lines = [descriptionOf(scene, 'resources', name) || scene.typeOf(name)?.summary || ''].filter(Boolean);
  return resource && { title: `${name}: ${resource.type}`, lines };
}
