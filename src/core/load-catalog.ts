import { loadAwsServices } from './catalog/aws/aws-catalog.ts';
import type { Project } from './project/project.ts';
import { projectCatalog } from './project/project-catalog.ts';
import { Sources } from './project/sources.ts';
import { targetOf } from './project/target.ts';
import type { Catalog } from './template/catalog-types.ts';

/**
 * Loads the AWS services that a project mentions, and those of `types`. It loads nothing for a project that runs on Heat.
 * Without it an analysis still draws AWS resources and finds their cycles and races, but leaves their properties unchecked.
 */
export async function loadCatalog(project: Project, types: readonly string[] = []): Promise<void> {
  const entry = project.files.find(({ path }) => path === project.entry)?.text ?? '';
  if (/heat_template_version|\bOS::/.test(entry) && project.target !== 'aws') return;
  const sources = new Sources(project.files);
  const damaged = !sources.document(project.entry).readable && entry.includes('AWS::');
  if (damaged || targetOf(project, sources) === 'aws')
    await loadAwsServices([...project.files.map(({ text }) => text), ...types]);
}

export function catalogOf(project: Project): Catalog {
  const sources = new Sources(project.files);
  return projectCatalog(project, sources, targetOf(project, sources));
}
