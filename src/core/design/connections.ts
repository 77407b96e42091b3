import type { Intent } from '../intents/intent.ts';
import type { Project } from '../project/project.ts';
import type { ResourceType } from '../template/catalog-types.ts';
import {
  type Candidate,
  linkCandidates,
  linksBetween,
  parameterCandidates,
  propertyCandidates,
  usableTypes,
} from './candidates.ts';
import { COMMON_TYPES, nestedTemplates } from './palette.ts';
import { type Scene, sceneOf } from './scene.ts';
import { SERVER_PARTNERS, serverCandidates } from './server-candidates.ts';
import { SERVER } from './server-ports.ts';
import { afterIntents, newFindings, settle } from './settle.ts';
import { Sketch } from './sketch.ts';
import { offerOf, slotsOf } from './slots.ts';

export type Way = {
  id: string;
  title: string;
  detail: string;
  kind: 'property' | 'between' | 'dependency';
  /** With the waits that the link calls for. Worked out when first read, as that takes an analysis. */
  readonly intents: Intent[];
  /** The resources that it adds. */
  creates: string[];
  /** The edge that shows the result. */
  edge: { from: string; to: string };
  closesLoop: boolean;
};

/** Trying a way out costs an analysis, so in a larger template only the best few are tried. */
const TRIAL_BUDGET = 400;

function candidates(scene: Scene, from: string, to: string): Candidate[] {
  const backwards = (candidate: Candidate): Candidate => ({ ...candidate, cost: candidate.cost + 0.5 });
  return [
    ...serverCandidates(scene, from, to),
    ...serverCandidates(scene, to, from),
    ...propertyCandidates(scene, from, to),
    ...propertyCandidates(scene, to, from).map(backwards),
    ...linkCandidates(scene, from, to),
  ];
}

function dependency({ file, template }: Scene, from: string, to: string): Candidate[] {
  if (template.resources.get(from)?.dependsOn.some(({ name }) => name === to)) return [];
  const draw: Candidate['draw'] = ({ intents }) => {
    intents.push({ file, op: 'add-dependency', from, to });
    return { from, to };
  };
  const detail = `${from} is created after ${to}`;
  return [{ id: 'dependency', title: template.dialect.keys.dependsOn, detail, kind: 'dependency', cost: 1000, draw }];
}

/** The ways to connect two resources, in either direction, best first. The last makes `from` wait for `to`. */
export function waysToConnect(project: Project, file: string, from: string, to: string): Way[] {
  const scene = sceneOf(project, file);
  const { resources, document } = scene.template;
  if (from === to || !document.readable || !resources.has(from) || !resources.has(to)) return [];
  const typed = candidates(scene, from, to);
  const loose =
    typed.length > 0 ? [] : [...parameterCandidates(scene, from, to), ...parameterCandidates(scene, to, from)];
  const all = [...typed, ...loose, ...dependency(scene, from, to)].sort((a, b) => a.cost - b.cost);
  const ways = all.flatMap(({ draw, cost, ...wording }, rank) => {
    const sketch = new Sketch(scene);
    const edge = draw(sketch);
    const tried = wording.kind === 'dependency' || rank * resources.size < TRIAL_BUDGET;
    const after = tried ? afterIntents(project, sketch.intents) : undefined;
    if (tried && !after && wording.kind !== 'dependency') return [];
    const errors = (after ? newFindings(project, after, file) : []).filter(({ severity }) => severity === 'error');
    // What a new resource or list item still lacks is a to-do, not a reason to withhold the way.
    if (errors.some(({ rule, resources: [name = ''] }) => rule === 'property-combination' && resources.has(name)))
      return [];
    const closesLoop = errors.some(({ category }) => category === 'cycle');
    let intents: Intent[] | undefined;
    const way: Way = {
      ...wording,
      creates: sketch.resources,
      edge,
      closesLoop,
      get intents() {
        intents ??= settle(project, file, sketch.intents);
        return intents;
      },
    };
    return [{ way, cost: cost + (closesLoop ? 100 : 0) }];
  });
  return ways.sort((a, b) => a.cost - b.cost).map(({ way }) => way);
}

/** The resources that `from` can be connected with by more than a plain dependency. */
export function fittingTargets(project: Project, file: string, from: string): string[] {
  const scene = sceneOf(project, file);
  return [...scene.template.resources.keys()].filter((to) => to !== from && candidates(scene, from, to).length > 0);
}

/** The types of which a new resource could be connected with `from`, best first. */
export function fittingTypes(project: Project, file: string, from: string): { type: string; detail: string }[] {
  const scene = sceneOf(project, file);
  const own = scene.typeOf(from);
  if (!own) return [];
  const slotFor = (holder: ResourceType, target: ResourceType) =>
    slotsOf(scene, holder)
      .filter(({ targets }) => offerOf(scene, target, targets))
      .sort((a, b) => Number(b.required) - Number(a.required))[0];
  const written = [...usableTypes(scene).map(({ name }) => name), ...nestedTemplates(scene)];
  return written
    .flatMap((name) => {
      const type = scene.type(name);
      if (!type) return [];
      const [out, back, [link]] = [slotFor(own, type), slotFor(type, own), linksBetween(scene, own, type)];
      const partners = [own.name, name];
      const viaPort = partners.includes(SERVER) && SERVER_PARTNERS.some((partner) => partners.includes(partner));
      const lacking = out?.required && !scene.property(from, ...out.steps);
      const detail =
        (viaPort && `Connected with ${from}`) ||
        (lacking && `For ${from}.${out.label}`) ||
        (link && `Through ${link.type.name}`) ||
        (out && `For ${from}.${out.label}`) ||
        (back && `Its ${back.label} is ${from}`);
      const foreign = !scene.inside(type) && name.startsWith('AWS::') !== own.name.startsWith('AWS::');
      const cost =
        (lacking ? 0 : link || viaPort || back?.required ? 2 : type === own ? 6 : 3) +
        (COMMON_TYPES[scene.template.dialect.id].includes(name) || scene.inside(type) ? 0 : 4) +
        (type.adminOnly ? 4 : 0) +
        (foreign ? 10 : 0);
      return detail ? [{ type: name, detail, cost }] : [];
    })
    .sort((a, b) => a.cost - b.cost)
    .map(({ type, detail }) => ({ type, detail }));
}
