export { fittingTargets, fittingTypes, type Way, waysToConnect } from './connections.ts';
export { type Drop, designDrop } from './drop.ts';
export { type PaletteItem, paletteItems } from './palette.ts';
