export { toDot } from './dot.ts';
export { type Graph, type GraphEdge, type GraphResource, toGraph } from './graph.ts';
export { toMermaid } from './mermaid.ts';
export { type Box, type Placement, type Point, placeGraph } from './placement.ts';
export { printable } from './printable.ts';
export { toSvg } from './svg.ts';
