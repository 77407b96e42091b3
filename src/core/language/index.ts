export { type Completions, complete } from './complete.ts';
export type { Completion } from './completion.ts';
export { type Hover, hoverAt } from './hover.ts';
export { foldsOf, type Heading, headingsOf } from './structure.ts';
export { findDefinition, findReferences, type Occurrence, occurrenceAt } from './symbols.ts';
