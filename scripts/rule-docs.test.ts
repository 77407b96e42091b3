import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PAGE, rulesPage } from './rule-docs.ts';

test('docs/rules.md is what `npm run docs` writes', () => expect(readFileSync(PAGE, 'utf8')).toBe(rulesPage()));
