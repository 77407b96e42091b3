import { describe, expect, test } from 'vitest';
import { analyze, applyEdits, loadCatalog, planFix } from '../index.ts';
import { ALL_RULES } from './all-rules.ts';
import { exampleProject } from './example-project.ts';

test('rule ids are distinct', () => {
  expect(new Set(ALL_RULES.map(({ id }) => id)).size).toBe(ALL_RULES.length);
});

describe.each(ALL_RULES)('$id', ({ id, doc }) => {
  test('flags its bad example, and each fix clears the finding without adding an error', async () => {
    const project = exampleProject(doc.bad);
    await loadCatalog(project);
    const before = analyze(project).diagnostics;
    const found = before.find(({ rule, message }) => rule === id && !message.startsWith('Hotplate could not'));
    expect(found).toBeDefined();
    for (const fix of found.fixes) {
      const plan = planFix(project, found.key, fix.id);
      expect(plan).toMatchObject({ ok: true });
      const after = analyze(applyEdits(project, plan.edits)).diagnostics;
      expect(after.map(({ key }) => key)).not.toContain(found.key);
      const known = new Set(before.map(({ key }) => key));
      expect(after.filter(({ key, severity }) => severity === 'error' && !known.has(key))).toEqual([]);
    }
  });

  test('is silent on its good example', () => {
    const { diagnostics } = analyze(exampleProject(doc.good));
    expect(diagnostics.filter(({ rule, severity }) => rule === id || severity !== 'info')).toEqual([]);
  });
});
