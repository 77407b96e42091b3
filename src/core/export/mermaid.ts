import { COLOURS, cycleMarks, type Graph, mainKind } from './graph.ts';
import { printable } from './printable.ts';

const ARROWS = { reference: '-->', explicit: '==>', implicit: '-.->' };

/** A Mermaid flowchart. Nodes are numbered, as a resource may be called `end` or `graph`. */
export function toMermaid(graph: Graph): string {
  const ids = new Map(graph.resources.map(({ name }, index) => [name, `r${index}`]));
  const onCycle = cycleMarks(graph);
  const lines = ['%% An arrow reads "needs". Plain: a reference. Thick: depends_on. Dotted: added by the engine.'];
  for (const { name, type, enabled } of graph.resources) {
    const mark = onCycle.resource(name) ? ':::cycle' : enabled ? '' : ':::disabled';
    lines.push(`${ids.get(name)}["${label(name)}<br/>${label(type)}"]${mark}`);
  }
  for (const edge of graph.edges) lines.push(`${ids.get(edge.from)} ${ARROWS[mainKind(edge)]} ${ids.get(edge.to)}`);
  const looped = graph.edges.flatMap((edge, index) => (onCycle.edge(edge) ? [index] : []));
  if (looped.length) lines.push(`linkStyle ${looped.join(',')} stroke:${COLOURS.cycle},stroke-width:2px`);
  if (graph.cycles.length) lines.push(`classDef cycle stroke:${COLOURS.cycle},stroke-width:2px`);
  if (graph.resources.some(({ enabled }) => !enabled)) {
    lines.push(`classDef disabled color:${COLOURS.faint},stroke-dasharray:4 3`);
  }
  return `flowchart RL\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

/** Mermaid reads a label as HTML and Markdown, and `fa:fa-…` in it as an icon, so most marks become entities. */
function label(text: string): string {
  const marks = /[^\p{L}\p{N} _:./-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^-|(?<=^\d+)\.|:(?=fa-|\/)/gu;
  return printable(text).replace(marks, (mark) => `#${mark.codePointAt(0)};`);
}
