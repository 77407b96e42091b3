import type { Category } from './report/report.ts';
import { ALL_RULES } from './rules/all-rules.ts';
import { exampleFiles } from './rules/example-project.ts';

export type RuleDoc = {
  id: string;
  category: Category;
  title: string;
  why: string;
  /** The files of a project that draws the rule, and of the same project put right. */
  bad: Record<string, string>;
  good: Record<string, string>;
};

export function ruleDocs(): RuleDoc[] {
  return ALL_RULES.map(({ id, category, doc }) => ({
    id,
    category,
    ...doc,
    bad: exampleFiles(doc.bad),
    good: exampleFiles(doc.good),
  }));
}
