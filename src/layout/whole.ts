import { type Arrangement, nodeSizeFor, routeKey, type Size, sizeOf, turning, zoomToFit } from './geometry.ts';
import { draw } from './layered/draw.ts';
import { isRedundant, type Picture } from './picture.ts';

type Direction = Arrangement['direction'];
/** `spread` stretches the gaps between rows, and `reach` those between columns. */
type Choice = {
  direction: Direction;
  mostRows: number;
  mostColumns: number;
  tries: number;
  spread: number;
  reach: number;
};

/** Shapes are compared after one try at untangling them, and the best gets this many. */
const TRIES = 6;
/** No other shape makes more links than this any easier to follow, and each would take long to try. */
const DENSE = 300;
/** Up to this many nodes get wider gaps. */
const ROOMY = 14;
/** Only a drawing that would be smaller than this is worth cutting into pieces. */
const TINY = 0.5;

/** Lays a picture out as one drawing, in the shape that is easiest to follow in the viewport. */
export function layOutWhole(picture: Picture, viewport: Size, only?: Direction): Arrangement {
  const attempt = (choice: Choice) => attemptAt(picture, viewport, choice);
  const shapes = (only ? [only] : (['down', 'right'] as const)).flatMap((direction) => {
    let last = attempt({ direction, mostRows: Infinity, mostColumns: Infinity, tries: 1, spread: 1, reach: 1 });
    const tried = [last];
    while (picture.links.length <= DENSE && last.zoom < 1 && tried.every(({ ease }) => last.ease > ease * 0.9)) {
      const { choice, drawing, spare, zoom } = last;
      if (spare < 1 && drawing.rows > 2 && choice.mostColumns === Infinity)
        last = attempt({ ...choice, mostRows: Math.floor(drawing.rows * 0.8) });
      else if (spare > 2 && zoom < TINY && drawing.columns > 5)
        last = attempt({ ...choice, mostColumns: Math.ceil(drawing.columns * 0.7) });
      else break;
      tried.push(last);
    }
    return tried;
  });
  const best = shapes.reduce((leader, each) => (each.ease > leader.ease ? each : leader));
  const { direction } = best.choice;
  // Room that the viewport has to spare goes into the gaps, where it keeps links apart.
  const [room, { width, height }] = [turning(direction).size(viewport), best.drawing];
  const stretch = (free: number, used: number, most: number): number =>
    Math.max(1, Math.min(most, 1 + (free / (used * best.zoom) - 1.05) * 2));
  const [spread, reach] = [
    stretch(room.height, height, picture.nodes.length > ROOMY ? 2.6 : 1),
    stretch(room.width, width, 1.35),
  ];
  const { drawing } = attempt({ ...best.choice, tries: TRIES, spread, reach });

  const { point } = turning(direction);
  const positions = new Map([...drawing.boxes].map(([id, box]) => [id, point(box)]));
  const routes = new Map(
    [...drawing.routes].flatMap(([link, route]) => {
      const [from, to] = [positions.get(link.from), positions.get(link.to)];
      return from && to ? [[routeKey(from, to, !!link.signal), route.map(point)] as const] : [];
    }),
  );
  return { positions, routes, nodeSize: nodeSizeFor(picture), direction };
}

/** `spare` is how many times the drawing's rows would fit across the viewport, when its columns just fill it. */
function attemptAt(picture: Picture, viewport: Size, choice: Choice) {
  const [turn, down] = [turning(choice.direction), choice.direction === 'down'];
  const nodeSize = nodeSizeFor(picture);
  const [cell, room] = [turn.size(nodeSize), turn.size(viewport)];
  const sizes = new Map(picture.nodes.map((node) => [node.id, turn.size(sizeOf(node, nodeSize))]));
  const links = picture.links.filter(({ edge }) => !(edge && isRedundant(edge)));
  const roomy = picture.nodes.length <= ROOMY ? 14 : 0;
  const rowGap = Math.round((roomy + (down ? 16 : 12)) * choice.spread);
  // Links that climb far need a wide gap, or they lie too close to tell apart.
  const columnGap = (height: number): number =>
    Math.min(96, choice.reach * (roomy + 28 + height * (down ? 0.025 : 0.04)));
  const drawing = draw({ sizes, cell, links }, { ...choice, rowGap, columnGap, viewport: room });

  const zoom = Math.min(1, zoomToFit(drawing, room));
  const unrouted = links.length - drawing.routes.size;
  const clutter = 0.08 * drawing.crossings + 0.25 * drawing.passes + drawing.climb / 500 + 2 * unrouted;
  // Once names can be read, more size adds little.
  const ease =
    Math.min(zoom, 0.49 + zoom * 0.3) * Math.exp(-clutter / (links.length + 4)) * (down ? 1 : roomy ? 0.85 : 0.97);
  return { choice, drawing, zoom, ease, spare: (room.height / drawing.height) * (drawing.width / room.width) };
}
