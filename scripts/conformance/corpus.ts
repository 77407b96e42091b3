import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { jsonLines, type Verdict } from './oracle.ts';
import { SHARED } from './suite.ts';

/** What is recorded of each template of a corpus, with the paths of the template and of its environments. */
export function readCorpus<T extends { file: string; environment?: string[] } = Verdict>(
  name = process.env.CORPUS ?? 'corpus',
): (T & { path: string; environments: string[] })[] {
  const root = resolve(SHARED, name);
  return jsonLines<T>(readFileSync(join(root, 'expected.jsonl'), 'utf8')).map((record) => ({
    ...record,
    path: join(root, record.file),
    environments: (record.environment ?? []).map((file) => join(root, file)),
  }));
}
