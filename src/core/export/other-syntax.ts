import type { Project } from '../project/project.ts';
import { Sources } from '../project/sources.ts';
import { targetOf } from '../project/target.ts';
import { toBlockYaml, toJsonText } from '../yaml/reformat.ts';

export type OtherSyntax = { ok: true; syntax: 'json' | 'yaml'; text: string } | { ok: false; reason: string };

/** A JSON file as YAML, or a YAML file as JSON, with the same data. */
export function toOtherSyntax(project: Project, file: string): OtherSyntax {
  const sources = new Sources(project.files);
  const document = sources.document(file);
  if (!document.readable) return { ok: false, reason: `${file} has a syntax error. Mend that first.` };
  if (document.root?.kind !== 'map') return { ok: false, reason: `${file} is neither a template nor an environment.` };
  return document.json
    ? { ok: true, syntax: 'yaml', text: toBlockYaml(document, targetOf(project, sources) === 'aws') }
    : { ok: true, syntax: 'json', text: toJsonText(document) };
}
