import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { analyze, applyEdits, fixAll, loadCatalog, planFix } from '../index.ts';
import { readScenarios } from './scenarios.ts';

const folder = new URL('fixtures/', import.meta.url);
const faults = (project) => analyze(project).diagnostics.filter(({ severity }) => severity !== 'info');

describe.each(readdirSync(folder))('%s', (name) => {
  test.each(readScenarios(readFileSync(new URL(name, folder), 'utf8')))('$title', async ({ project, expected }) => {
    await loadCatalog(project);
    const found = analyze(project).diagnostics.filter(
      ({ severity, rule }) => severity !== 'info' || expected.some((entry) => entry.startsWith(rule)),
    );
    const seen = found.map(({ rule, fixes }) => (fixes[0] ? `${rule}: ${fixes[0].id}` : rule));
    expect(seen.sort(), found.map(({ message }) => message).join('\n')).toEqual(expected.toSorted());

    for (const { key, fixes } of found) {
      for (const { id } of fixes) {
        const plan = planFix(project, key, id);
        expect(plan, id).toMatchObject({ ok: true });
        const left = faults(applyEdits(project, plan.edits));
        expect(
          left
            .filter((other) => other.key === key || !found.some((known) => known.key === other.key))
            .map(({ message }) => message),
          id,
        ).toEqual([]);
      }
    }
    const fixed = applyEdits(project, fixAll(project, { review: true }).edits);
    if (expected.every((entry) => entry.includes(':'))) expect(faults(fixed)).toEqual([]);
    expect(fixAll(fixed, { review: true }).edits).toEqual([]);
  });
});
