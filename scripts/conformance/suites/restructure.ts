import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import {
  applyEdits,
  copyResources,
  type Extracted,
  type Project,
  planExtraction,
  planPaste,
} from '../../../src/core/index.ts';
import { analyzeFile } from '../analyze-file.ts';
import { askOracle, jsonLines, type Question, type Verdict } from '../oracle.ts';
import { type Disagreement, SHARED, type Suite } from '../suite.ts';

/** Heat takes about a second over each result, so this asks about an even spread of the corpus. */
const TEMPLATES = 40;

/** Extracts from, and duplicates in, real templates that Heat accepts. It must accept each result too. */
export const run: Suite = async () => {
  const corpus = join(SHARED, 'corpus');
  const sound = jsonLines<Verdict>(readFileSync(join(corpus, 'expected.jsonl'), 'utf8')).filter(
    ({ judged, valid, edges, environment }) => judged && valid && !environment?.length && (edges?.length ?? 0) > 2,
  );
  const scratch = mkdtempSync(join(tmpdir(), 'hotplate-restructure-'));
  const asked: (Question & { subject: string })[] = [];
  let refused = 0;
  const ask = (subject: string, project: Project, plan: Extracted): void => {
    if (!plan.ok) {
      refused += 1;
      return;
    }
    const place = (path: string): string => join(scratch, String(asked.length), resolve(path));
    for (const { path, text } of applyEdits(project, plan.edits).files) {
      mkdirSync(dirname(place(path)), { recursive: true });
      writeFileSync(place(path), text);
    }
    asked.push({
      subject,
      path: place(project.entry),
      environments: plan.environment ? [place(plan.environment)] : [],
      parameters: { ...project.parameters },
    });
  };
  try {
    for (const verdict of sound.filter((_, index) => index % Math.ceil(sound.length / TEMPLATES) === 0)) {
      const { project } = await analyzeFile(join(corpus, verdict.file), [], verdict.placeholders);
      const file = project.entry;
      const names = verdict.edges?.[verdict.edges.length >> 1] ?? [];
      ask(`${verdict.file}, extracting ${names}`, project, planExtraction(project, { file, names, name: 'Part' }));
      const clip = copyResources(project, file, names);
      ask(`${verdict.file}, duplicating ${names}`, project, clip.ok ? planPaste(project, file, clip.text) : clip);
    }
    const verdicts = await askOracle(asked.map(({ subject: _, ...question }) => question));
    const disagreements = verdicts.flatMap(({ judged, valid, error }, index): Disagreement[] =>
      judged && !valid ? [{ subject: asked[index]?.subject ?? '', problem: `Heat refuses the result: ${error}` }] : [],
    );
    return { compared: asked.length, disagreements, notes: [`${refused} refused with a reason`] };
  } finally {
    rmSync(scratch, { recursive: true });
  }
};
