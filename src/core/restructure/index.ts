export { type Copied, copyResources, type Pasted, planPaste } from './clipboard.ts';
export { type Extracted, type Extraction, nestedFileFor, planExtraction } from './extract-template.ts';
export { planFileMove } from './move-file.ts';
export { isServer, type Relatives, relativesOf, type Schedule, scheduleOf, type WaitStep, whyWaits } from './order.ts';
