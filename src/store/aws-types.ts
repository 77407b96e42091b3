import { loadCatalog, type Project } from '../core/index.ts';
import { USUAL_AWS_SERVICES } from '../worker/usual-types.ts';
import { notify } from './state.ts';

/** Loads what the page itself needs to know of a project's types. Each worker loads its own. */
export async function loadTypes(project: Project, types: readonly string[] = []): Promise<void> {
  await loadCatalog(project, [...USUAL_AWS_SERVICES, ...types]).catch(() =>
    notify('problem', 'Some AWS types could not be loaded, so their properties are not checked. Are you offline?'),
  );
}
