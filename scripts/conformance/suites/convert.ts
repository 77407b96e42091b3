import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { convertToHot } from '../../../src/core/index.ts';
import { analyzeFile } from '../analyze-file.ts';
import { askOracle, jsonLines, type Question, type Verdict } from '../oracle.ts';
import { type Disagreement, SHARED, type Suite } from '../suite.ts';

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
  const corpus = join(SHARED, 'corpus');
  const folder = mkdtempSync(join(tmpdir(), 'hotplate-convert-'));
  const disagreements: Disagreement[] = [];
  const converted: { before: Verdict; question: Question }[] = [];
  try {
    for (const before of jsonLines<Verdict>(readFileSync(join(corpus, 'expected.jsonl'), 'utf8'))) {
      const { project, report } = await analyzeFile(join(corpus, before.file));
      if (report.stacks[0]?.dialect !== 'cfn') continue;
      const result = convertToHot(project, project.entry);
      if (!result.ok) {
        disagreements.push({ subject: before.file, problem: result.reason });
        continue;
      }
      const lost = readFileSync(join(corpus, before.file), 'utf8')
        .match(/^\s*#.*/gm)
        ?.find((comment) => !result.text.includes(comment.trim()));
      if (lost) disagreements.push({ subject: before.file, problem: `loses the comment ${lost.trim()}` });
      const path = join(folder, `${converted.length}.yaml`);
      writeFileSync(path, result.text);
      const parameters = Object.fromEntries(
        Object.entries(before.placeholders).map(([name, value]) => [name, String(value)]),
      );
      converted.push({ before, question: { path, environments: [], parameters } });
    }
    const verdicts = await askOracle(converted.map(({ question }) => question));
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
  } finally {
    rmSync(folder, { recursive: true });
  }
  return { compared: converted.length, disagreements };
};
