import { convertToHot, type Project } from '../../../src/core/index.ts';
import { analyzeFile } from '../analyze-file.ts';
import { readCorpus } from '../corpus.ts';
import { judgeProjects, type Verdict } from '../oracle.ts';
import type { Disagreement, Suite } from '../suite.ts';

const FIELDS = [
  'valid',
  'disabled',
  'edges',
  'implicit',
  'cycles',
  'validation_implicit',
  'validation_cycles',
] as const;

/** Heat gives each CloudFormation-format template of the corpus the same verdict and graph once it is HOT, and no comment is lost. */
export const run: Suite = async () => {
  const disagreements: Disagreement[] = [];
  const converted: { before: Verdict; project: Project }[] = [];
  for (const before of readCorpus()) {
    const { project, report } = await analyzeFile(before.path, [], before.placeholders);
    if (report.stacks[0]?.dialect !== 'cfn') continue;
    const result = convertToHot(project, project.entry);
    if (!result.ok) {
      disagreements.push({ subject: before.file, problem: result.reason });
      continue;
    }
    const lost = project.files[0]?.text.match(/^\s*#.*/gm)?.find((comment) => !result.text.includes(comment.trim()));
    if (lost) disagreements.push({ subject: before.file, problem: `loses the comment ${lost.trim()}` });
    const files = [{ path: 'main.yaml', text: result.text }];
    converted.push({ before, project: { files, entry: 'main.yaml', parameters: project.parameters } });
  }
  const verdicts = await judgeProjects(converted.map(({ project }) => project));
  for (const [at, { before }] of converted.entries()) {
    const after = verdicts[at];
    for (const field of FIELDS) {
      if (JSON.stringify(before[field]) === JSON.stringify(after?.[field]) || (field === 'valid' && !before.judged))
        continue;
      disagreements.push({
        subject: before.file,
        problem: `${field} differs as HOT${after?.error ? `: ${after.error}` : ''}`,
      });
    }
  }
  return { compared: converted.length, disagreements };
};
