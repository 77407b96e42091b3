import { describe, expect, it } from 'vitest';
import { analyze } from '../core/index.ts';
import { boundsOf, overlaps, sizeOf } from './geometry.ts';
import { groupsIn, layOutInGroups } from './grouped.ts';
import { groupsOf } from './groups.ts';
import { neighbourhood, throughLens } from './lens.ts';
import { pictureOf, resourceId } from './picture.ts';

function pictureWith(size: number, needs: (index: number) => number[]) {
  const lines = Array.from({ length: size }, (_, index) => {
    const names = needs(index).map((other) => `r${other}`);
    return `  r${index}: { type: OS::Heat::None, depends_on: [${names}] }\n`;
  });
  const text = `heat_template_version: 2021-04-16\nresources:\n${lines.join('')}`;
  const [stack] = analyze({ entry: 'a.yaml', files: [{ path: 'a.yaml', text }] }).stacks;
  if (!stack) throw new Error('No stack.');
  return pictureOf(stack, { parameters: false, outputs: false, impliedEngineEdges: false });
}

/** Ten cells of ten, whose first members all need r100. */
const cells = (index: number): number[] => (index === 100 ? [] : index % 10 ? [index - (index % 10)] : [100]);
const SHAPES: Record<string, (index: number) => number[]> = {
  cells,
  apart: () => [],
  chain: (index) => (index ? [index - 1] : []),
  cycle: (index) => [(index + 1) % 101],
  star: (index) => (index ? [0] : []),
  tangle: (index) => [(index * 7) % 101, (index * 31 + 5) % 101],
};

describe.each(['right', 'down'] as const)('laid out %s', (direction) => {
  it.each(Object.entries(SHAPES))('%s: every node has room, and no route crosses one', (_, needs) => {
    const picture = pictureWith(101, needs);
    const arrangement = layOutInGroups(picture, { width: 600, height: 600 }, direction);
    const boxes = picture.nodes.flatMap((node) => {
      const at = arrangement.positions.get(node.id);
      return at ? { ...at, ...sizeOf(node, arrangement.nodeSize) } : [];
    });
    expect(boxes).toHaveLength(101);
    expect(boxes.filter((box) => boxes.some((other) => other !== box && overlaps(box, other)))).toEqual([]);
    const legs = [...arrangement.routes.values()].flatMap((route) =>
      route
        .slice(1)
        .map((_point, at) => boundsOf(route.slice(at, at + 2).map((end) => ({ ...end, width: 0, height: 0 })))),
    );
    expect(legs.filter((leg) => boxes.some((box) => overlaps(leg, box)))).toEqual([]);
    expect(groupsIn(picture, arrangement).flatMap(({ members }) => members)).toHaveLength(101);
  });
});

it('finds the cells, and what they share', () => {
  const groups = groupsOf(pictureWith(101, cells));
  expect(groups[0]).toMatchObject({ shared: true, members: [resourceId('r100')] });
  expect(groups.slice(1).map(({ members }) => members.length)).toEqual(Array(10).fill(10));
});

it('gives a collapsed group the links of its members', () => {
  const picture = pictureWith(101, cells);
  const { nodes, links } = throughLens(picture, { stack: '', hidden: [], folded: groupsOf(picture).slice(1) });
  expect(nodes).toHaveLength(11);
  expect(links.map(({ to }) => to)).toEqual(Array(10).fill(resourceId('r100')));
});

it('reaches as many steps as asked, either way', () => {
  const chain = pictureWith(9, (index) => (index ? [index - 1] : []));
  expect([...neighbourhood(chain, [resourceId('r4')], 2)].sort()).toEqual(
    ['r2', 'r3', 'r4', 'r5', 'r6'].map(resourceId),
  );
});
