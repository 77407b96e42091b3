import type { YamlScalar } from './tree.ts';

/**
 * One step through a document, in text order. A map or list is followed by its contents and then by `close`;
 * the contents of a map are keys and values in turn. Two parsers give these, so that one builder makes every tree.
 */
export type Token = {
  kind: 'scalar' | 'alias' | 'map' | 'list' | 'close';
  /** The node without its anchor and tag. A map or list has only a start, and its `close` only an end. */
  start: number;
  end: number;
  style: YamlScalar['style'] | 'flow';
  /** A scalar's text, or the name of an alias. */
  text: string;
  /** A standard tag is written out in full. */
  tag: string | undefined;
  anchor: string | undefined;
};

export type NextToken = () => Token;

export const STANDARD_TAG = 'tag:yaml.org,2002:';

export function token(
  kind: Token['kind'],
  start: number,
  end: number,
  style: Token['style'],
  text = '',
  tag?: string,
  anchor?: string,
): Token {
  return { kind, start, end, style, text, tag, anchor };
}

export function oneByOne(tokens: readonly Token[]): NextToken {
  let at = 0;
  return () => tokens[at++] ?? token('close', 0, 0, 'empty');
}
