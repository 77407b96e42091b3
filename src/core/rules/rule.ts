import type { Intent } from '../intents/intent.ts';
import type { Model } from '../project/model.ts';
import type { Category, RelatedPlace, Severity } from '../report/report.ts';
import type { Place } from '../text/range.ts';

/**
 * The files of a small project: `main.yaml` is the entry and `env.yaml` its environment. A lone string is `main.yaml`.
 * See `exampleProject` for what may be left out.
 */
export type Example = string | Readonly<Record<string, string>>;

export type Rule = {
  /** Public: scripts, comments and config files name it. */
  id: string;
  category: Category;
  doc: {
    title: string;
    /** What happens at deployment, in plain words. */
    why: string;
    /** A test checks that `bad` draws this rule and that `good` draws no error, no warning and not this rule. */
    bad: Example;
    good: Example;
  };
  /** Pure. Graphs come from `graphOf(stack)`. Findings that repeat for each use of a template are merged. */
  check(model: Model): Iterable<Finding>;
};

export type Finding = Place & {
  severity: Severity;
  message: string;
  /** When it differs from the rule's, as for a fault that spans two files. */
  category?: Category;
  /** The id of the stack that `resources` belong to. The root's when absent. */
  stack?: string;
  resources?: readonly string[];
  related?: readonly RelatedPlace[];
  /** Best first. */
  fixes?: readonly Fix[];
};

export type Fix = { id: string; title: string; safety: 'safe' | 'review'; intents: readonly Intent[] };
