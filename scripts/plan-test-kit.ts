// Before-and-after tests of intents.
import { expect } from 'vitest';
import { applyEdits, type Intent, plan } from '../src/core/index.ts';
import { dedent } from '../src/core/rules/example-project.ts';

/** The texts after the intents, in the form of `files`, or the reason for a refusal. An intent's file is main.yaml unless it says otherwise. */
export function run(files: string | Record<string, string>, ...intents: Partial<Intent>[]) {
  const texts = typeof files === 'string' ? { 'main.yaml': files } : files;
  const project = {
    files: Object.entries(texts).map(([path, text]) => ({ path, text: dedent(text) })),
    entry: 'main.yaml',
    environments: 'env.yaml' in texts ? ['env.yaml'] : [],
  };
  const planned = plan(
    project,
    intents.map((intent) => ({ file: 'main.yaml', ...intent }) as Intent),
  );
  if (!planned.ok) return `refused: ${planned.reason}`;
  const after = applyEdits(project, planned.edits).files;
  return typeof files === 'string' ? after[0]?.text : Object.fromEntries(after.map(({ path, text }) => [path, text]));
}

export const check = (before: string, intent: Partial<Intent>, after: string) =>
  expect(run(before, intent)).toBe(dedent(after));
