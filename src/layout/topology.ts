import type { ResourceView, StackView } from '../core/index.ts';
import type { Box, Point, Size } from './geometry.ts';
import { GAP, shelve } from './shelve.ts';

/** Where a resource lives. `via` is the resource whose text says so: itself, or its port. `named` are the boxes there. */
export type Home = { box: string; via: string; named: string[] };

/** A stack by what lives where. All keys are resource names. */
export type Topology = {
  /** Outer boxes come before what they hold. */
  places: Map<string, Box>;
  /** Networks and subnets. */
  containers: Set<string>;
  homes: Map<string, Home>;
  /** The resources that carry traffic, between which edges are worth drawing. */
  wired: Set<string>;
};

const NETWORK = /::(Neutron::(Net|ProviderNet)|EC2::VPC)$/;
const SUBNET = /::(Neutron|EC2)::Subnet$/;
const PORT = /::(Neutron::Port|EC2::NetworkInterface)$/;
/** These face the outside, whichever network or port they name. */
const BORDER = /::(Router|FloatingIP|FloatingIPAssociation|EIP|EIPAssociation|InternetGateway|VPCGatewayAttachment)$/;

const [PAD, HEADER] = [12, 34];

export function topologyOf(stack: StackView, nodeSize: Size, aspect: number): Topology {
  const types = new Map(stack.resources.map(({ name, resolvedType }) => [name, resolvedType]));
  const is = (pattern: RegExp) => (name: string) => pattern.test(types.get(name) ?? '');
  const containers = new Set([...types.keys()].filter((name) => is(NETWORK)(name) || is(SUBNET)(name)));
  const homes = homesOf(stack, is);
  const members = new Map<string | undefined, ResourceView[]>();
  for (const view of stack.resources) {
    const box = homes.get(view.name)?.box;
    if (!members.get(box)?.push(view)) members.set(box, [view]);
  }

  type Block = Size & { name: string; children: (Block & Point)[] };
  const blockOf = ({ name }: ResourceView): Block => {
    if (!containers.has(name)) return { name, ...nodeSize, children: [] };
    const { width, height, placed } = shelve((members.get(name) ?? []).map(blockOf), aspect);
    return {
      name,
      width: Math.max(width, nodeSize.width + 40) + 2 * PAD,
      height: Math.max(height, nodeSize.height) + HEADER + PAD,
      children: placed,
    };
  };
  const places = new Map<string, Box>();
  const put = ({ name, x, y, width, height, children }: Block & Point, origin: Point): void => {
    const at = { x: origin.x + x, y: origin.y + y };
    places.set(name, { ...at, width, height });
    for (const child of children) put(child, { x: at.x + PAD, y: at.y + HEADER });
  };
  // Routers and floating addresses stand above the networks, and what has no place on one stands below.
  const top = members.get(undefined) ?? [];
  const bands = [
    top.filter(({ name }) => is(BORDER)(name)),
    top.filter(({ name }) => containers.has(name)),
    top.filter(({ name }) => !containers.has(name) && !is(BORDER)(name)),
  ].map((band) => band.map(blockOf));
  const { width } = shelve(bands.flat(), aspect);
  let y = 0;
  for (const band of bands.filter(({ length }) => length > 0)) {
    const { height, placed } = shelve(band, aspect, width);
    for (const block of placed) put(block, { x: 0, y });
    y += height + GAP * 1.5;
  }
  const wired = new Set([...containers, ...homes.keys(), ...[...types.keys()].filter(is(BORDER))]);
  return { places, containers, homes, wired };
}

function homesOf(stack: StackView, is: (pattern: RegExp) => (name: string) => boolean): Map<string, Home> {
  const references = new Map<string, string[]>();
  for (const { from, to, kinds } of stack.edges) {
    if (kinds.includes('reference') && !references.get(from)?.push(to)) references.set(from, [to]);
  }
  const homes = new Map<string, Home>();
  const residents = stack.resources.map(({ name }) => name).filter((name) => !is(NETWORK)(name) && !is(BORDER)(name));
  for (const name of residents) {
    const read = references.get(name) ?? [];
    const named = [...(is(SUBNET)(name) ? [] : read.filter(is(SUBNET))), ...read.filter(is(NETWORK))];
    if (named[0] !== undefined) homes.set(name, { box: named[0], via: name, named });
  }
  for (const name of residents.filter((other) => !homes.has(other) && !is(SUBNET)(other))) {
    const home = references
      .get(name)
      ?.filter(is(PORT))
      .flatMap((port) => homes.get(port) ?? [])[0];
    if (home && is(/::(Server|Instance|Trunk|Container)$|\.(yaml|template)$/)(name)) homes.set(name, home);
  }
  return homes;
}

/** The innermost network or subnet at a point. */
export function containerAt({ places, containers }: Topology, { x, y }: Point): string | undefined {
  return [...places].findLast(
    ([name, box]) =>
      containers.has(name) && x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height,
  )?.[0];
}
