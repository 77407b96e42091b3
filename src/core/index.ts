export {
  analyze,
  catalogOf,
  diagnose,
  explainEngineError,
  loadCatalog,
  type RuleDoc,
  ruleDocs,
  wantedFiles,
} from './analyze.ts';
export { readTypeFile } from './catalog/custom-types.ts';
export { type Conversion, convertToHot } from './convert/to-hot.ts';
export * from './design/index.ts';
export type { Explanation, Suspect } from './engine-errors/explanation.ts';
export * from './export/index.ts';
export { type FixOutcome, fixAll, isFixedInBulk, planFix, planSilence } from './fix.ts';
export type * from './intents/intent.ts';
export { nameProblem, suggestName } from './intents/names.ts';
export { plan } from './intents/plan.ts';
export * from './language/index.ts';
export { applyEdits, type Project, type SourceFile } from './project/project.ts';
export { type FileRole, limitPassed, type Proposal, proposeProject } from './project/propose.ts';
export { allEdges, findPath } from './report/queries.ts';
export type * from './report/report.ts';
export * from './restructure/index.ts';
export type * from './template/catalog-types.ts';
export { applySplices, type Splice, type TextEdit } from './text/edits.ts';
export { decodeText, type Encoding, encodeText, encodingFor } from './text/encoding.ts';
export { LIMITS } from './text/limits.ts';
export { LineIndex, type Position } from './text/lines.ts';
export type { Place, Range } from './text/range.ts';
export { readStackFiles } from './update/baseline.ts';
export type { Action, ResourceChange, UpdatePreview } from './update/change.ts';
export { previewUpdate } from './update/preview.ts';
export type { Data, DataMap, Path } from './yaml/data.ts';
