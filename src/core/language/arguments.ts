import { sourcesAt } from '../design/choices.ts';
import type { Scene } from '../design/scene.ts';
import { siteAt } from '../design/site.ts';
import type { Operation } from '../template/dialect.ts';
import { folderOf, relativePath } from '../text/paths.ts';
import type { Path } from '../yaml/data.ts';
import { entriesOf, nodeAt, stringOf } from '../yaml/tree.ts';
import type { Name } from './completion.ts';
import { descriptionOf } from './descriptions.ts';

/** The innermost call around a path. `rest` leads from its arguments to the place. */
type EnclosingCall = { operation: Operation; path: Path; rest: Path };

export function functionsAt({ template }: Scene, path: Path): ReadonlyMap<string, Operation> {
  const { conditionFunctions, functions } = template.language;
  return path[0] === template.dialect.keys.conditions ? conditionFunctions : functions;
}

export function enclosingCall(scene: Scene, path: Path): EnclosingCall | undefined {
  const functions = functionsAt(scene, path);
  const first = path[0] === scene.template.dialect.keys.conditions ? 2 : 3;
  const at = path.findLastIndex((step, index) => index >= first && functions.has(String(step)));
  const operation = functions.get(String(path[at]));
  return operation && { operation, path: path.slice(0, at), rest: path.slice(at + 1) };
}

/** A branch of an `if` takes what the place of the `if` takes. */
export function withoutBranches(scene: Scene, path: Path): Path {
  const functions = functionsAt(scene, path);
  const at = path.findIndex((step, index) => functions.get(String(step)) === 'if' && Number(path[index + 1]) > 0);
  return at < 0 ? path : withoutBranches(scene, [...path.slice(0, at), ...path.slice(at + 2)]);
}

export const ARGUMENT_KEYS: Partial<Record<Operation, readonly string[]>> = {
  replace: ['template', 'params'],
  repeat: ['for_each', 'template', 'permutations'],
  yaql: ['expression', 'data'],
  url: ['scheme', 'host', 'port', 'path', 'query', 'fragment', 'username', 'password'],
};

function resourceNames({ template }: Scene, path: Path): Name[] {
  return [...template.resources.values()]
    .filter(({ name }) => path[0] !== template.dialect.keys.resources || name !== path[1])
    .map(({ name, type }) => ({ label: name, kind: 'resource', detail: type }));
}

function parameterNames(scene: Scene): Name[] {
  const { parameters, language } = scene.template;
  return [
    ...[...parameters.values()].map(
      ({ name, type }): Name => ({
        label: name,
        kind: 'parameter',
        detail: type ?? '',
        documentation: descriptionOf(scene, 'parameters', name),
      }),
    ),
    ...language.pseudoParameters.map((label): Name => ({ label, kind: 'parameter', detail: 'pseudo parameter' })),
  ];
}

function attributeNames(scene: Scene, resource: string, prefix = ''): Name[] {
  return [...(scene.typeOf(resource)?.attributes ?? [])]
    .filter(([, { support }]) => support === 'supported')
    .map(([name, { type }]) => ({ label: prefix + name, kind: 'attribute', detail: type }));
}

/** `Name`, and once the dot is typed, `Name.Attribute`. */
function dottedNames(scene: Scene, typed: string, otherwise: Name[]): Name[] {
  const [resource = ''] = typed.split('.');
  return typed.includes('.') ? attributeNames(scene, resource, `${resource}.`) : otherwise;
}

export function placeholderNames(scene: Scene, path: Path, typed: string): Name[] {
  return dottedNames(scene, typed, [...parameterNames(scene), ...resourceNames(scene, path)]);
}

/** The names that an argument of a call can be, those that fit the call's place first. */
export function argumentNames(scene: Scene, call: EnclosingCall, path: Path, typed: string, atKey: boolean): Name[] {
  const { operation, rest } = call;
  const { document, conditions, dialect } = scene.template;
  const argument = (index: number) =>
    stringOf(nodeAt(document.root, ...path.slice(0, path.length - rest.length), index)) ?? '';
  const first = rest.length === 0 || (rest.length === 1 && rest[0] === 0);
  const ranked = (names: Name[]): Name[] => {
    const apt = new Set(
      sourcesAt(scene, siteAt(scene, call.path)).flatMap((source) => (source.apt ? [source.label] : [])),
    );
    return names.sort((a, b) => Number(apt.has(b.label)) - Number(apt.has(a.label)));
  };
  const keys = atKey && rest.length === 0 && dialect.id === 'hot' ? ARGUMENT_KEYS[operation] : undefined;
  if (keys) {
    const written = entriesOf(nodeAt(document.root, ...path));
    return keys.filter((name) => !written.has(name)).map((label) => ({ label, kind: 'key', detail: '' }));
  }
  if (operation === 'parameter' && first) return ranked(parameterNames(scene));
  if (operation === 'resource' && first) return ranked(resourceNames(scene, path));
  if (operation === 'ref' && first)
    return ranked([
      ...parameterNames(scene),
      ...(path[0] === dialect.keys.conditions ? [] : resourceNames(scene, path)),
    ]);
  if (operation === 'attribute' && first)
    return dottedNames(scene, rest.length ? '' : typed, resourceNames(scene, path));
  if (operation === 'attribute' && rest.length === 1 && rest[0] === 1) return attributeNames(scene, argument(0));
  if (operation === 'file' && first)
    return scene.sources
      .paths()
      .flatMap((other): Name[] =>
        other === scene.file ? [] : [{ label: relativePath(folderOf(scene.file), other), kind: 'file', detail: '' }],
      );
  if (operation === 'find-in-map' && rest.length === 1) {
    const steps = Array.from({ length: Number(rest[0]) }, (_, index) => argument(index));
    return [...entriesOf(nodeAt(document.root, 'Mappings', ...steps)).keys()].map((label) => ({
      label,
      kind: 'value',
      detail: '',
    }));
  }
  const combines = ['not', 'and', 'or'].includes(operation) && dialect.id === 'hot' && !atKey && rest.length < 2;
  if ((operation === 'if' && first) || operation === 'condition' || combines)
    return [...conditions.keys()]
      .filter((name) => path[0] !== dialect.keys.conditions || name !== path[1])
      .map((label) => ({ label, kind: 'condition', detail: 'condition' }));
  return [];
}
