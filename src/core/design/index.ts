export { type Source, sourcesFor } from './choices.ts';
export { readCondition, type Test, writeCondition } from './conditions.ts';
export { fittingTargets, fittingTypes, type Way, waysToConnect } from './connections.ts';
export { type Drop, designDrop } from './drop.ts';
export { type Field, type FieldValue, fieldAt, type Outline, outlineOf } from './form.ts';
export { type PaletteItem, paletteItems } from './palette.ts';
export { canBeParameter, makeParameter, readTyped, writeValue } from './write-value.ts';
