import {
  applyEdits,
  copyResources,
  type Extracted,
  type Project,
  planExtraction,
  planPaste,
} from '../../../src/core/index.ts';
import { analyzeFile } from '../analyze-file.ts';
import { readCorpus } from '../corpus.ts';
import { judgeProjects } from '../oracle.ts';
import type { Disagreement, Suite } from '../suite.ts';

/** Heat takes about a second over each result, so this asks about an even spread of the corpus. */
const TEMPLATES = 40;

/** Extracts from, and duplicates in, real templates that Heat accepts. It must accept each result too. */
export const run: Suite = async () => {
  const sound = readCorpus().filter(
    ({ judged, valid, edges, environments }) =>
      judged && valid && environments.length === 0 && (edges?.length ?? 0) > 2,
  );
  const asked: { subject: string; project: Project }[] = [];
  let refused = 0;
  const ask = (subject: string, project: Project, plan: Extracted): void => {
    if (!plan.ok) refused += 1;
    else
      asked.push({
        subject,
        project: { ...applyEdits(project, plan.edits), environments: plan.environment ? [plan.environment] : [] },
      });
  };
  for (const verdict of sound.filter((_, index) => index % Math.ceil(sound.length / TEMPLATES) === 0)) {
    const { project } = await analyzeFile(verdict.path, [], verdict.placeholders);
    const file = project.entry;
    const names = verdict.edges?.[verdict.edges.length >> 1] ?? [];
    ask(`${verdict.file}, extracting ${names}`, project, planExtraction(project, { file, names, name: 'Part' }));
    const clip = copyResources(project, file, names);
    ask(`${verdict.file}, duplicating ${names}`, project, clip.ok ? planPaste(project, file, clip.text) : clip);
  }
  const verdicts = await judgeProjects(asked.map(({ project }) => project));
  const disagreements = verdicts.flatMap(({ judged, valid, error }, index): Disagreement[] =>
    judged && !valid ? [{ subject: asked[index]?.subject ?? '', problem: `Heat refuses the result: ${error}` }] : [],
  );
  return { compared: asked.length, disagreements, notes: [`${refused} refused with a reason`] };
};
