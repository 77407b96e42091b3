import { sceneOf } from '../design/scene.ts';
import type { EntityKind } from '../intents/intent.ts';
import { SECTION_OF } from '../intents/names.ts';
import type { Project } from '../project/project.ts';
import type { Range } from '../text/range.ts';
import { entriesOf, forEachPair, nodeAt, pairRange, stringOf, type YamlPair } from '../yaml/tree.ts';
import { ENTITY_KINDS } from './symbols.ts';

export type Heading = {
  name: string;
  detail: string;
  kind: EntityKind | 'section';
  range: Range;
  nameRange: Range;
  children: Heading[];
};

/** The sections of a file, and the entities in each. */
export function headingsOf(project: Project, file: string): Heading[] {
  const { document, dialect } = sceneOf(project, file).template;
  const heading = (pair: YamlPair, kind: Heading['kind'], children: Heading[] = []): Heading => ({
    name: pair.name,
    detail: kind === 'section' ? '' : (stringOf(nodeAt(pair.value, dialect.keys.type)) ?? ''),
    kind,
    range: pairRange(pair),
    nameRange: pair.key.range,
    children,
  });
  return [...entriesOf(document.root).values()].map((section) => {
    const kind = ENTITY_KINDS.find((each) => dialect.keys[SECTION_OF[each]] === section.name);
    const members = section.value.kind === 'map' ? section.value.pairs : [];
    return heading(
      section,
      'section',
      members.map((pair) => heading(pair, kind ?? 'section')),
    );
  });
}

/** The entries and list items that span lines. Undefined for text that does not parse, where indentation is the better guide. */
export function foldsOf(project: Project, file: string): Range[] | undefined {
  const { root, text, readable } = sceneOf(project, file).template.document;
  if (!readable) return undefined;
  const ranges: Range[] = [];
  forEachPair(root, (pair) => {
    ranges.push(pairRange(pair));
    if (pair.value.kind === 'list') for (const item of pair.value.items) ranges.push(item.range);
  });
  return ranges
    .map(({ start, end }) => ({ start, end: start + text.slice(start, end).trimEnd().length }))
    .filter(({ start, end }) => /[\r\n]/.test(text.slice(start, end)));
}
