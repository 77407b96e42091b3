import { analyze, applyEdits, type Data, type Project, plan } from '../../../src/core/index.ts';
import { parseYaml } from '../../../src/core/yaml/parse.ts';
import { toData } from '../../../src/core/yaml/tree.ts';
import { analyzeFile } from '../analyze-file.ts';
import { readCorpus } from '../corpus.ts';
import type { Disagreement, Suite } from '../suite.ts';

const TARGETS = { graph: 0.95, data: 0.85 };

const entryText = ({ files, entry }: Project): string => files.find(({ path }) => path === entry)?.text ?? '';

/** White space inside a string cannot come back, so it is left out of the comparison. */
function dataOf(project: Project): string {
  const { root } = parseYaml(entryText(project));
  return JSON.stringify(toData(root), (_key, value: Data) =>
    typeof value === 'string' ? value.replace(/\s+/g, '') : value,
  );
}

function graphOf(project: Project): string {
  const [root] = analyze(project).stacks;
  return JSON.stringify([
    root?.resources.map(({ name, type }) => [name, type]),
    root?.edges.map(({ from, to }) => `${from}>${to}`).sort(),
  ]);
}

/** Strips all indentation from each template of the corpus, repairs it, and compares the result with the original. */
export const run: Suite = async () => {
  const disagreements: Disagreement[] = [];
  const tally = { all: { count: 0, graph: 0, data: 0 }, yaml: { count: 0, graph: 0, data: 0 } };
  for (const { file, path } of readCorpus()) {
    const { project } = await analyzeFile(path);
    const flat = {
      ...project,
      files: project.files.map(({ path, text }) => ({
        path,
        text: path === project.entry ? text.replace(/^[ \t]+/gm, '') : text,
      })),
    };
    const planned = plan(flat, [{ op: 'repair', file: flat.entry }]);
    const repaired = planned.ok ? applyEdits(flat, planned.edits) : flat;
    const [graph, data] = [graphOf(repaired) === graphOf(project), dataOf(repaired) === dataOf(project)];
    for (const counts of entryText(project).trimStart().startsWith('{') ? [tally.all] : [tally.all, tally.yaml]) {
      counts.count += 1;
      counts.graph += Number(graph);
      counts.data += Number(data);
    }
    const safe = analyze(flat).diagnostics.some(({ fixes }) =>
      fixes.some(({ id, safety }) => id === 'repair' && safety === 'safe'),
    );
    if (!data && planned.ok && (safe || !planned.guesses))
      disagreements.push({ subject: file, problem: 'the repair is wrong, and marks no guess' });
    if (!data && process.env.VERBOSE) console.log(`${file}: ${graph ? 'other data' : 'another graph'}`);
  }
  for (const measure of ['graph', 'data'] as const) {
    const share = tally.all[measure] / tally.all.count;
    if (share < TARGETS[measure])
      disagreements.push({ subject: measure, problem: `the same for only ${Math.round(share * 100)}%` });
  }
  const notes = Object.entries(tally).map(
    ([name, { count, graph, data }]) =>
      `${name}: the same graph for ${graph} and the same data for ${data} of ${count}`,
  );
  return { compared: tally.all.count, disagreements, notes };
};
