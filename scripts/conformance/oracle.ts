import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Data } from '../../src/core/index.ts';
import { SHARED } from './suite.ts';

type Pair = [from: string, to: string];

/** What Heat says of a template. The graph's fields are null when it can build none. */
export type Verdict = {
  file: string;
  valid: boolean;
  error: string | null;
  judged: boolean;
  disabled: string[] | null;
  edges: Pair[] | null;
  implicit: Pair[] | null;
  cycles: string[][] | null;
  validation_implicit: Pair[] | null;
  validation_cycles: string[][] | null;
  placeholders: Record<string, Data>;
  environment?: string[];
  /** For an accepted template, what Heat refuses once the creation is under way. */
  later?: string | null;
};

export type Question = { path: string; environments: string[]; parameters: Record<string, string> };

/** Asks a real Heat about each template, and returns the verdicts in the same order. */
export async function askOracle(questions: readonly Question[]): Promise<Verdict[]> {
  const size = Math.ceil(questions.length / Math.min(availableParallelism(), 4));
  const shares: Question[][] = [];
  for (let at = 0; at < questions.length; at += size) shares.push(questions.slice(at, at + size));
  return (await Promise.all(shares.map(askOneProcess))).flat();
}

async function askOneProcess(questions: readonly Question[]): Promise<Verdict[]> {
  const script = fileURLToPath(new URL('ask-oracle.py', import.meta.url));
  const running = promisify(execFile)('/usr/bin/python3', ['-B', '-W', 'ignore', script, join(SHARED, 'oracle')], {
    // Heat walks sets of names, so without a fixed seed its first error varies.
    env: { ...process.env, PYTHONHASHSEED: '0' },
    maxBuffer: 2 ** 30,
  });
  // If Python fails to start, the exit status says why; the broken pipe adds nothing.
  running.child.stdin?.on('error', () => {}).end(JSON.stringify(questions));
  const { stdout } = await running.catch((error) => {
    throw new Error(`The oracle failed. It needs Debian's python3-heat and python3-heatclient.\n${error.message}`);
  });
  return jsonLines(stdout);
}

export function jsonLines<T>(text: string): T[] {
  return text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
}
