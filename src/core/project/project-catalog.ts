import { awsCatalog } from '../catalog/aws/aws-catalog.ts';
import { readTypeFile } from '../catalog/custom-types.ts';
import { heatCatalog } from '../catalog/heat-catalog.ts';
import type { Catalog, ResourceType, Target } from '../template/catalog-types.ts';
import type { Project } from './project.ts';
import type { Sources } from './sources.ts';

/** The built-in types of the target, under those that the project adds. */
export function projectCatalog(project: Project, sources: Sources, target: Target): Catalog {
  const own = new Map<string, ResourceType>();
  for (const file of project.typeFiles ?? []) {
    const reading = readTypeFile(sources.text(file) ?? '');
    for (const type of reading.ok ? reading.types : []) own.set(type.name, type);
  }
  const builtIn = target === 'heat' ? heatCatalog : awsCatalog;
  return {
    get: (name) => own.get(name) ?? builtIn.get(name),
    names: () => [...new Set([...builtIn.names(), ...own.keys()])],
  };
}
