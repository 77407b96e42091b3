import { analyzeFile } from '../analyze-file.ts';
import { crashes, describe } from '../compare.ts';
import { readCorpus } from '../corpus.ts';
import type { Disagreement, Suite } from '../suite.ts';

type Expected = { file: string; errors: string[]; edges: [string, string][] };

/** cfn-lint's errors that do not keep a template from deploying: a retired runtime, and `"Fn::GetAZs": null`. */
const HARMLESS = ['E2533', 'E1015', 'E1017'];

/** The written edges equal cfn-lint's, and a template that deploys has no error. The target is left to be detected. */
export const run: Suite = async () => {
  const disagreements: Disagreement[] = [];
  const expected = readCorpus<Expected>('corpus-aws');
  for (const { file, path, errors, edges } of expected) {
    const { report } = await analyzeFile(path);
    const ours = new Set(
      report.stacks[0]?.edges
        .filter(({ kinds }) => !kinds.includes('implicit'))
        .map(({ from, to }) => `${from} -> ${to}`),
    );
    const theirs = new Set(edges.map((edge) => edge.join(' -> ')));
    const deploys = errors.every((id) => HARMLESS.includes(id));
    const problems = [
      ...crashes(report),
      ...(report.target === 'aws' ? [] : ['is taken to run on Heat']),
      ...[...theirs].filter((edge) => !ours.has(edge)).map((edge) => `lacks the edge ${edge}`),
      ...[...ours].filter((edge) => !theirs.has(edge)).map((edge) => `has the extra edge ${edge}`),
      ...report.diagnostics
        .filter(({ severity }) => deploys && severity === 'error')
        .map((each) => `deploys, but has ${describe(each)}`),
    ];
    for (const problem of problems) disagreements.push({ subject: file, problem });
  }
  return {
    compared: expected.length,
    disagreements,
    notes: [`${expected.reduce((sum, { edges }) => sum + edges.length, 0)} edges`],
  };
};
