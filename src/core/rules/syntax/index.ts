import type { Rule } from '../rule.ts';
import { duplicateKey } from './duplicate-key.ts';
import { shortTag } from './short-tag.ts';
import { syntaxError } from './syntax-error.ts';

export const syntaxRules: readonly Rule[] = [syntaxError, duplicateKey, shortTag];
