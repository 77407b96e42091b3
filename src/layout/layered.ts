import type { ElkNode, LayoutOptions } from 'elkjs/lib/elk-api.js';
import { type Arrangement, nodeSizeFor, type Point, routeKey, type Size, sizeOf } from './geometry.ts';
import { isRedundant, type Link, type Picture } from './picture.ts';

type Engine = (graph: ElkNode) => Promise<ElkNode>;
type Shape = {
  direction: Arrangement['direction'];
  /** Layers are the waves of creation, which makes the fewest of them. */
  waves?: boolean;
  /** The most nodes that one layer may hold. */
  bound?: number;
  /** Layers stand as close as an arrowhead allows. */
  tight?: boolean;
  /** A long run of layers is cut into columns that stand side by side. */
  wrapped?: boolean;
  /** Nodes are only stacked in their layers, which takes a fraction of the time that aligning them does. */
  rough?: boolean;
  /** Discounts a shape that is harder to follow. */
  appeal: number;
};

/** With more links than this, shapes are tried roughly; with more than `DENSE`, only a few are. */
const SPARSE = 30;
const DENSE = 100;
/** A zoom at which a slow search need look no further. */
const LEGIBLE = 0.75;
const TIGHT: LayoutOptions = {
  'elk.spacing.nodeNode': '12',
  'elk.spacing.edgeNode': '8',
  'elk.spacing.edgeEdge': '5',
  'elk.spacing.componentComponent': '18',
  'elk.layered.spacing.nodeNodeBetweenLayers': '22',
  'elk.layered.spacing.edgeNodeBetweenLayers': '11',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '4',
};

/**
 * Lays a picture out in layers, with what is created first at the top or the left.
 * Of the shapes that it tries, it keeps the one that shows largest in the viewport.
 */
export async function layOut(
  picture: Picture,
  viewport: Size,
  engine: Engine,
  direction?: Arrangement['direction'],
): Promise<Arrangement> {
  const nodeSize = nodeSizeFor(picture);
  const attempt = async (shape: Shape) => {
    const graph = await engine(graphOf(picture, nodeSize, shape, viewport));
    const zoom = Math.min(1, viewport.width / (graph.width || 1), viewport.height / (graph.height || 1));
    return { score: zoom * shape.appeal, graph, shape };
  };
  let best: Awaited<ReturnType<typeof attempt>> | undefined;
  const rough = picture.links.length > SPARSE;
  const shapes = shapesFor(picture.nodes.length, nodeSize, viewport)
    .filter((each) => !direction || each.direction === direction)
    .slice(0, picture.links.length > DENSE ? 3 : undefined);
  for (const shape of shapes) {
    if (best && best.score >= shape.appeal * (rough ? LEGIBLE : 1)) continue;
    const tried = await attempt({ ...shape, rough });
    if (!best || tried.score > best.score) best = tried;
  }
  if (best && rough && picture.links.length <= DENSE) {
    const fine = await attempt({ ...best.shape, rough: false });
    if (fine.score >= best.score * 0.93) best = fine;
  }

  const positions = new Map<string, Point>();
  for (const { id, x = 0, y = 0 } of best?.graph.children ?? []) positions.set(id, { x, y });
  const routes = new Map<string, Point[]>();
  const sections = new Map(best?.graph.edges?.map((edge) => [edge.id, edge.sections?.[0]]));
  for (const link of picture.links) {
    const [from, to, section] = [positions.get(link.from), positions.get(link.to), sections.get(link.id)];
    if (!from || !to || !section) continue;
    routes.set(
      routeKey(from, to, !!link.signal),
      [section.startPoint, ...(section.bendPoints ?? []), section.endPoint].reverse(),
    );
  }
  return { positions, routes, nodeSize, direction: best?.shape.direction ?? 'down' };
}

function shapesFor(count: number, nodeSize: Size, viewport: Size): Shape[] {
  const plain: Shape[] = [
    { direction: 'down', appeal: 1 },
    { direction: 'right', appeal: 0.97 },
    { direction: 'right', waves: true, appeal: 0.96 },
    { direction: 'down', tight: true, appeal: 0.96 },
  ];
  const across = Math.max(
    3,
    Math.round(Math.sqrt((count * (nodeSize.height + 40) * viewport.width) / (nodeSize.width * viewport.height))),
  );
  const bounds = [across, across + 1, across - 1];
  return [
    ...plain,
    ...bounds.map((bound): Shape => ({ direction: 'down', bound, tight: true, appeal: 0.9 })),
    { direction: 'down', tight: true, wrapped: true, appeal: 0.8 },
  ];
}

function graphOf(picture: Picture, nodeSize: Size, shape: Shape, viewport: Size): ElkNode {
  const count = picture.nodes.length;
  const roomy = count <= 14 && !shape.tight;
  // Nodes are wide, so layers that run down have height to spare and those that run right do not.
  const down = shape.direction === 'down';
  const layoutOptions: LayoutOptions = {
    'elk.algorithm': 'layered',
    'elk.direction': shape.direction.toUpperCase(),
    'elk.edgeRouting': 'ORTHOGONAL',
    'elk.padding': '[top=0,left=0,bottom=0,right=0]',
    'elk.aspectRatio': String(viewport.width / viewport.height),
    'elk.spacing.nodeNode': roomy ? '32' : down ? '20' : '10',
    'elk.spacing.componentComponent': '28',
    'elk.spacing.edgeNode': roomy || down ? '13' : '7',
    'elk.spacing.edgeEdge': '6',
    'elk.layered.spacing.nodeNodeBetweenLayers': roomy ? '56' : down ? '38' : '28',
    'elk.layered.spacing.edgeNodeBetweenLayers': roomy ? '22' : down ? '17' : '13',
    'elk.layered.spacing.edgeEdgeBetweenLayers': roomy ? '10' : '7',
    'elk.layered.nodePlacement.strategy': shape.rough ? 'SIMPLE' : 'NETWORK_SIMPLEX',
  };
  if (shape.tight) Object.assign(layoutOptions, TIGHT);
  if (shape.wrapped) layoutOptions['elk.layered.wrapping.strategy'] = 'MULTI_EDGE';
  if (shape.waves) layoutOptions['elk.layered.layering.strategy'] = 'LONGEST_PATH_SOURCE';
  if (shape.bound) {
    layoutOptions['elk.layered.layering.strategy'] = 'COFFMAN_GRAHAM';
    layoutOptions['elk.layered.layering.coffmanGraham.layerBound'] = String(shape.bound);
  }
  // Edges of one style that point at the same node share a port, and so a trunk: a busy node gets one arrowhead.
  const ports = new Map<string, Set<string>>();
  const portOf = ({ id, to, style, edge }: Link): string => {
    const port = edge?.inCycle ? `port:${id}` : `port:${style}:${to}`;
    ports.set(to, (ports.get(to) ?? new Set<string>()).add(port));
    return port;
  };
  // The layout runs from what is needed to what needs it, against the arrows.
  const edges = picture.links
    .filter(({ from, to, edge }) => from !== to && !(edge && isRedundant(edge)))
    .map((link) => ({ id: link.id, sources: [portOf(link)], targets: [link.from] }));
  const children = picture.nodes.map((node) => ({
    id: node.id,
    ...sizeOf(node, nodeSize),
    ports: [...(ports.get(node.id) ?? [])].map((id) => ({ id, width: 0, height: 0 })),
  }));
  return { id: 'root', layoutOptions, children, edges };
}
