/** What the schema expects at some place of a file. Any `value` may also be a call. */
export type Shape = {
  /** `any` is data of which nothing is known. `text` is a scalar that cannot be a call. */
  kind: 'map' | 'list' | 'value' | 'text' | 'any';
  /** For a map: the keys that it knows, and the shape under any other key if others are allowed. */
  keys?: (key: string) => Shape | undefined;
  others?: Shape;
  required?: readonly string[];
  /** Its keys are fixed by the language, so an unknown one is most likely misplaced. */
  strict?: boolean;
  /** It is the body of a loop, so each key holds the loop's placeholder. */
  looped?: boolean;
  /** For a list: the shape of each item, and how many it takes. */
  item?: (index: number) => Shape;
  most?: number;
  least?: number;
  /** `resource` holds a type and its properties; `names` is a section; `params` are placeholders of a template. */
  role?: 'resource' | 'properties' | 'names' | 'params' | 'root';
};

export const ANY: Shape = { kind: 'any' };
export const TEXT: Shape = { kind: 'text' };
export const VALUE: Shape = { kind: 'value' };
export const OPEN_MAP: Shape = { kind: 'map', others: ANY };

export const listOf = (item: Shape): Shape => ({ kind: 'list', item: () => item });
export const tuple = (...items: Shape[]): Shape => ({
  kind: 'list',
  item: (index) => items[index] ?? ANY,
  most: items.length,
  least: items.length,
});
export const names = (others: Shape): Shape => ({ kind: 'map', others, role: 'names' });

export function record(fields: Record<string, Shape>, more: Partial<Shape> = {}): Shape {
  const known = new Map(Object.entries(fields));
  return { kind: 'map', keys: (key) => known.get(key), strict: true, ...more };
}

export const all = (shape: Shape, ...keys: string[]): Record<string, Shape> =>
  Object.fromEntries(keys.map((key) => [key, shape]));
export const VALUES = listOf(VALUE);
export const ANY_LIST = listOf(ANY);
export const NAME_OR_LIST: Shape = { kind: 'any', item: () => TEXT };
export const NAME_OR_VALUES: Shape = { kind: 'any', item: () => VALUE };
export const PARAMS: Shape = { kind: 'map', others: VALUE, role: 'params' };

export const mapOf = (others: Shape): Shape => ({ kind: 'map', others });
export const loose = (fields: Record<string, Shape>): Shape => record(fields, { strict: false });
