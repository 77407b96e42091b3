import { cfn } from '../dialects/cfn/cfn.ts';
import { hot } from '../dialects/hot/hot.ts';
import type { Target } from '../template/catalog-types.ts';
import type { Dialect } from '../template/dialect.ts';
import { readTemplate, type Template } from '../template/template.ts';
import { parseYaml } from '../yaml/parse.ts';
import { entriesOf, type YamlDocument } from '../yaml/tree.ts';
import type { SourceFile } from './project.ts';

type Parsed = { document: YamlDocument; templates: Partial<Record<Target, Template>> };

/** The last parse of each path, so that an edit in one file leaves the others parsed. */
const parsedByPath = new Map<string, Parsed>();

export function dialectOf(document: YamlDocument): Dialect {
  const sections = entriesOf(document.root);
  if (sections.has(hot.keys.version)) return hot;
  return [...cfn.versionKeys, cfn.keys.resources].some((key) => sections.has(key)) ? cfn : hot;
}

/** The files of a project, parsed on demand. */
export class Sources {
  private readonly texts: Map<string, string>;
  private readonly parsed = new Map<string, Parsed>();

  constructor(files: readonly SourceFile[]) {
    this.texts = new Map(files.map(({ path, text }) => [path, text]));
    for (const path of parsedByPath.keys()) if (!this.texts.has(path)) parsedByPath.delete(path);
  }

  paths(): string[] {
    return [...this.texts.keys()];
  }

  text(path: string): string | undefined {
    return this.texts.get(path);
  }

  /** A file that the project does not hold reads as empty. */
  document(path: string): YamlDocument {
    return this.parse(path).document;
  }

  template(path: string, target: Target): Template {
    const { document, templates } = this.parse(path);
    const dialect = dialectOf(document);
    templates[target] ??= readTemplate(path, document, dialect, dialect.id === 'hot' ? 'heat' : target);
    return templates[target];
  }

  /** The same files, with other documents standing in for some. */
  withDocuments(documents: ReadonlyMap<string, YamlDocument>): Sources {
    if (documents.size === 0) return this;
    const other = new Sources(
      [...this.texts].map(([path, text]) => ({ path, text: documents.get(path)?.text ?? text })),
    );
    for (const [path, document] of documents) other.parsed.set(path, { document, templates: {} });
    return other;
  }

  /** Replaces a file, with its parse if the caller has one. */
  update(path: string, text: string, document?: YamlDocument): void {
    this.texts.set(path, text);
    this.parsed.delete(path);
    if (document) parsedByPath.set(path, { document, templates: {} });
  }

  private parse(path: string): Parsed {
    let parsed = this.parsed.get(path);
    if (parsed) return parsed;
    const text = this.texts.get(path) ?? '';
    parsed = parsedByPath.get(path);
    if (parsed?.document.text !== text) parsed = { document: parseYaml(text), templates: {} };
    parsedByPath.set(path, parsed);
    this.parsed.set(path, parsed);
    return parsed;
  }
}
