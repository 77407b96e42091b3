import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toParameterFile, toSingleFile } from '../../../src/core/index.ts';
import { analyzeFile } from '../analyze-file.ts';
import { askOracle, jsonLines, type Question, type Verdict } from '../oracle.ts';
import { type Disagreement, SHARED, type Suite } from '../suite.ts';

/** One nested template has an expiry date in the past as a default. Heat meets it on creation there, and on validation once flat. */
const STALE_DATE = /Expiration time is out of date/;

/** Heat accepts each corpus project that has several files as one file, alone in a folder with its exported environment. */
export const run: Suite = async () => {
  const corpus = join(SHARED, 'corpus');
  const root = mkdtempSync(join(tmpdir(), 'hotplate-single-'));
  const disagreements: Disagreement[] = [];
  const asked: { subject: string; question: Question }[] = [];
  let [flattened, incomplete] = [0, 0];
  try {
    for (const verdict of jsonLines<Verdict>(readFileSync(join(corpus, 'expected.jsonl'), 'utf8'))) {
      if (!verdict.judged || !verdict.valid) continue;
      const environments = (verdict.environment ?? []).map((file) => join(corpus, file));
      const { project } = await analyzeFile(join(corpus, verdict.file), environments, verdict.placeholders, 'heat');
      if (project.files.length === 1) continue;
      const result = toSingleFile(project);
      if (!result.ok) disagreements.push({ subject: verdict.file, problem: result.reason });
      else if (result.left.length) incomplete += 1;
      else {
        flattened += result.flattened.length;
        const folder = join(root, String(asked.length));
        const [path, environment] = [join(folder, 'main.yaml'), join(folder, 'env.yaml')];
        mkdirSync(folder);
        writeFileSync(path, result.text);
        writeFileSync(environment, toParameterFile(project, { secrets: true }).text);
        asked.push({ subject: verdict.file, question: { path, environments: [environment], parameters: {} } });
      }
    }
    const verdicts = await askOracle(asked.map(({ question }) => question));
    for (const [at, { subject }] of asked.entries()) {
      if (!verdicts[at]?.valid && !STALE_DATE.test(verdicts[at]?.error ?? ''))
        disagreements.push({ subject, problem: `refused as one file: ${verdicts[at]?.error}` });
    }
  } finally {
    rmSync(root, { recursive: true });
  }
  const notes = [`${flattened} nested stacks flattened`, `${incomplete} more list what still needs a file`];
  return { compared: asked.length, disagreements, notes };
};
