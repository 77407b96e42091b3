import { cycleRules } from './cycle/index.ts';
import { functionRules } from './functions/index.ts';
import { nestedRules } from './nested/index.ts';
import { propertyRules } from './properties/index.ts';
import { referenceRules } from './reference/index.ts';
import type { Rule } from './rule.ts';
import { structureRules } from './structure/index.ts';
import { syntaxRules } from './syntax/index.ts';

export const ALL_RULES: readonly Rule[] = [
  ...syntaxRules,
  ...structureRules,
  ...referenceRules,
  ...functionRules,
  ...propertyRules,
  ...nestedRules,
  ...cycleRules,
];
