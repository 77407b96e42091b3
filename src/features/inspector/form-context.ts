import { createContext, useContext } from 'react';
import type { Data, Diagnostic, Field, Project, Range } from '../../core/index.ts';
import { consult } from '../../store/consulting.ts';
import { dispatch } from '../../store/editing.ts';

/** What the forms are drawn from. It may be a moment behind the text; changes are always planned afresh. */
type Subject = { project: Project; file: string; problems: readonly Diagnostic[] };

export const SubjectContext = createContext<Subject>({ project: { files: [], entry: '' }, file: '', problems: [] });
export const useSubject = (): Subject => useContext(SubjectContext);

/** `rules 1 protocol`: a field's path within its entity, which tells it from every other on the form. */
export function nameOf({ path }: Field): string {
  const own =
    path.length > 3 && /^properties$/i.test(String(path[2])) ? path.slice(3) : path.slice(path.length > 2 ? 2 : 0);
  return own.map((step) => (typeof step === 'number' ? step + 1 : step)).join(' ');
}

export async function write(file: string, field: Field, value: Data | undefined): Promise<boolean> {
  const label = `${value === undefined ? 'clear' : 'set'} ${nameOf(field)}`;
  return (await consult(['planValue', file, field.path, value], (planned) => dispatch(label, planned))) ?? false;
}

/** The problems that lie in a field, and in none of the parts that show their own. */
export function problemsIn(problems: readonly Diagnostic[], field: Field, parts: readonly Field[] = []): Diagnostic[] {
  const holds = (outer: Range | undefined, { range }: Diagnostic): boolean =>
    outer !== undefined && outer.start <= range.start && range.start <= outer.end;
  const owed = parts.some(({ todo }) => todo);
  return problems.filter(
    (problem) =>
      holds(field.range, problem) &&
      !parts.some((part) => holds(part.range, problem)) &&
      !(owed && problem.rule === 'missing-property'),
  );
}
