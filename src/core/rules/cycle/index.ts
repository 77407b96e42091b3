import type { Rule } from '../rule.ts';
import { conditionalCycle } from './conditional-cycle.ts';
import { dependencyCycle } from './dependency-cycle.ts';

export const cycleRules: readonly Rule[] = [dependencyCycle, conditionalCycle];
