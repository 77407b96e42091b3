import type { ElkNode, LayoutOptions } from 'elkjs/lib/elk-api.js';
import { type Arrangement, nodeWidthFor, type Point, routeKey, type Size, sizeOf } from './geometry.ts';
import { isRedundant, type Picture } from './picture.ts';

type Engine = (graph: ElkNode) => Promise<ElkNode>;
/** `bound` is the most nodes that one layer may hold. `appeal` discounts a shape that is harder to follow. */
type Shape = { direction: Arrangement['direction']; bound?: number; appeal: number };

/** Up to here it is quick to try several shapes. */
const SMALL = 80;
const LARGE = 250;

/**
 * Lays a picture out in layers, with what is created first at the top or the left.
 * Of the shapes that it tries, it keeps the one that shows largest in the viewport.
 */
export async function layOut(picture: Picture, viewport: Size, engine: Engine): Promise<Arrangement> {
  const nodeWidth = nodeWidthFor(picture);
  let best: { score: number; graph: ElkNode; shape: Shape } | undefined;
  for (const shape of shapesFor(picture.nodes.length, nodeWidth, viewport)) {
    if (best && best.score >= shape.appeal) continue;
    const graph = await engine(graphOf(picture, nodeWidth, shape, viewport));
    const zoom = Math.min(1, viewport.width / (graph.width || 1), viewport.height / (graph.height || 1));
    if (!best || zoom * shape.appeal > best.score) best = { score: zoom * shape.appeal, graph, shape };
  }

  const positions = new Map<string, Point>();
  for (const { id, x = 0, y = 0 } of best?.graph.children ?? []) positions.set(id, { x, y });
  const routes = new Map<string, Point[]>();
  for (const { sources, targets, sections } of best?.graph.edges ?? []) {
    const [from, to, section] = [positions.get(targets[0] ?? ''), positions.get(sources[0] ?? ''), sections?.[0]];
    if (!from || !to || !section) continue;
    routes.set(routeKey(from, to), [section.startPoint, ...(section.bendPoints ?? []), section.endPoint].reverse());
  }
  return { positions, routes, nodeWidth, direction: best?.shape.direction ?? 'down' };
}

function shapesFor(count: number, nodeWidth: number, viewport: Size): Shape[] {
  if (count > LARGE) return [{ direction: 'right', appeal: 1 }];
  const plain: Shape[] = [
    { direction: 'down', appeal: 1 },
    { direction: 'right', appeal: 0.97 },
  ];
  if (count > SMALL) return plain;
  const across = Math.max(3, Math.round(Math.sqrt((count * 90 * viewport.width) / (nodeWidth * viewport.height))));
  const bounds = [across, across + 1, across - 1];
  return [...plain, ...bounds.map((bound): Shape => ({ direction: 'down', bound, appeal: 0.9 }))];
}

function graphOf(picture: Picture, nodeWidth: number, shape: Shape, viewport: Size): ElkNode {
  const count = picture.nodes.length;
  const roomy = count <= 14;
  const layoutOptions: LayoutOptions = {
    'elk.algorithm': 'layered',
    'elk.direction': shape.direction.toUpperCase(),
    'elk.edgeRouting': 'ORTHOGONAL',
    'elk.padding': '[top=0,left=0,bottom=0,right=0]',
    'elk.aspectRatio': String(viewport.width / viewport.height),
    'elk.spacing.nodeNode': roomy ? '32' : '14',
    'elk.spacing.componentComponent': '28',
    'elk.spacing.edgeNode': '9',
    'elk.spacing.edgeEdge': '6',
    'elk.layered.spacing.nodeNodeBetweenLayers': roomy ? '56' : '28',
    'elk.layered.spacing.edgeNodeBetweenLayers': roomy ? '22' : '13',
    'elk.layered.spacing.edgeEdgeBetweenLayers': roomy ? '10' : '5',
    'elk.layered.nodePlacement.strategy': count > SMALL ? 'SIMPLE' : 'NETWORK_SIMPLEX',
    'elk.layered.thoroughness': count > LARGE ? '1' : '7',
  };
  if (shape.bound) {
    layoutOptions['elk.layered.layering.strategy'] = 'COFFMAN_GRAHAM';
    layoutOptions['elk.layered.layering.coffmanGraham.layerBound'] = String(shape.bound);
  }
  return {
    id: 'root',
    layoutOptions,
    children: picture.nodes.map((node) => ({ id: node.id, ...sizeOf(node, nodeWidth) })),
    // The layout runs from what is needed to what needs it, against the arrows.
    edges: picture.links
      .filter(({ from, to, edge }) => from !== to && !(edge && isRedundant(edge)))
      .map(({ id, from, to }) => ({ id, sources: [to], targets: [from] })),
  };
}
