import { COLOURS, cycleMarks, type Graph, mainKind } from './graph.ts';
import { printable } from './printable.ts';

const STYLES = { reference: 'solid', explicit: 'dashed', implicit: 'dotted' };

/** A Graphviz digraph. */
export function toDot(graph: Graph): string {
  const onCycle = cycleMarks(graph);
  const red = `, color="${COLOURS.cycle}", penwidth=2`;
  const grey = `, style="rounded,dashed", color="${COLOURS.faint}", fontcolor="${COLOURS.faint}"`;
  const lines = [
    '// An arrow reads "needs". Solid: a reference. Dashed: depends_on. Dotted: added by the engine.',
    'rankdir=RL;',
    'node [shape=box, style=rounded, fontname="Helvetica"];',
    ...graph.resources.map(({ name, type, enabled }) => {
      const mark = onCycle.resource(name) ? red : enabled ? '' : grey;
      return `${id(name)} [label="${label(name)}\\n${label(type)}"${mark}];`;
    }),
    ...graph.edges.map(
      (edge) => `${id(edge.from)} -> ${id(edge.to)} [style=${STYLES[mainKind(edge)]}${onCycle.edge(edge) ? red : ''}];`,
    ),
  ];
  return `digraph stack {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
}

const quoted = (text: string): string => text.replace(/["\\]/g, '\\$&');

/** Quoting comes first, so that a name with a line break differs from one that spells `\n`. */
const id = (name: string): string => `"${printable(quoted(name))}"`;

/** Graphviz expands entities and backslash codes such as `\N` in a label. */
const label = (text: string): string => quoted(printable(text)).replaceAll('&', '&amp;');
