import { namedFiles } from '../project/named-files.ts';
import { folderOf, isTemplateName, resolvePath } from '../project/paths.ts';
import type { Project } from '../project/project.ts';
import { projectCatalog } from '../project/project-catalog.ts';
import { Sources } from '../project/sources.ts';
import { entriesOf, nodeAt, type YamlDocument } from '../yaml/tree.ts';
import { foreignKind } from './foreign.ts';
import { type Repair, type RepairContext, repairOf } from './repair.ts';
import { ANY, propertiesShape, type Shape } from './shapes.ts';

const cache = new WeakMap<YamlDocument, Repair | undefined>();

/** The repair of one file of a project, if it needs one and one is found. */
export function repairFile(project: Project, sources: Sources, file: string): Repair | undefined {
  const document = sources.document(file);
  if (cache.has(document)) return cache.get(document);
  const propertiesOf = (type: string): Shape | undefined => {
    if (isTemplateName(type)) return parametersOf(sources, resolvePath(folderOf(file), type));
    const properties = (['aws', 'heat'] as const).flatMap((target) => {
      const found = projectCatalog(project, sources, target).get(type);
      return found && !found.openProperties ? [...found.properties] : [];
    });
    return properties.length > 0 ? propertiesShape(new Map(properties.reverse())) : undefined;
  };
  const shapes = new Map<string, Shape | undefined>();
  const context: RepairContext = {
    role: project.environments?.includes(file) ? 'environment' : 'template',
    propertiesOf: (type) => (shapes.has(type) ? shapes : shapes.set(type, propertiesOf(type))).get(type),
  };
  const repair = foreignKind(document.text, document.readable) ? undefined : repairOf(document, context);
  cache.set(document, repair);
  return repair;
}

function parametersOf(sources: Sources, path: string): Shape | undefined {
  const { root } = sources.document(path);
  const parameters = entriesOf(nodeAt(root, 'parameters') ?? nodeAt(root, 'Parameters'));
  return parameters.size > 0 ? { kind: 'map', keys: (key) => (parameters.has(key) ? ANY : undefined) } : undefined;
}

/** The project as it would be with every repair accepted, which is the best that can be said of it until they are. */
export function withRepairs(project: Project): { sources: Sources; repairs: Map<string, Repair> } {
  const written = new Sources(project.files);
  const repairs = new Map<string, Repair>();
  const seen = new Set<string>();
  // A repaired file may name further templates.
  for (let files = [project.entry, ...(project.environments ?? [])]; files.length > 0; ) {
    for (const file of files) {
      const repair = written.text(file) === undefined ? undefined : repairFile(project, written, file);
      if (repair) repairs.set(file, repair);
      seen.add(file);
    }
    const sources = written.withDocuments(new Map([...repairs].map(([file, { result }]) => [file, result])));
    files = namedFiles(project, sources).flatMap(({ path, kind }) =>
      kind === 'template' && !seen.has(path) ? path : [],
    );
    if (files.length === 0) return { sources, repairs };
  }
  return { sources: written, repairs };
}
