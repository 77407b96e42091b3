import type { Shape } from './shape.ts';

/** A map or list of the rebuilt text. Its lines share one column. */
export type Block = {
  id: string;
  parent: Block | undefined;
  kind: 'map' | 'list';
  /** The line on which it opens, and how far into that line's content. An offset above 0 follows a dash. */
  line: number;
  offset: number;
};

type Keys = { key: string; earlier: Keys | undefined };

/** A block that is still open, as one reading of the lines so far has it. Frames are never changed, so readings share them. */
export type Frame = {
  block: Block;
  parent: Frame | undefined;
  shape: Shape;
  /** A call, which takes no second key. */
  call: boolean;
  keys: Keys | undefined;
  size: number;
  /** The columns at which its lines have stood. */
  columns: readonly number[];
  /** Whether its last entry went on over further lines. */
  lastOpened: boolean;
  /** For a list, the tag or key that its last item opened with. */
  lastOpener: string | undefined;
  /** For a resource, its type once seen. */
  type: string | undefined;
  /** For a list, the keys of its items so far. */
  itemKeys: Keys | undefined;
};

/** Far enough back to find a repeat in any map but a section, where a repeat says little. */
const KEYS_REMEMBERED = 80;

export function hasKey(keys: Keys | undefined, key: string): boolean {
  let at = keys;
  for (let count = 0; at && count < KEYS_REMEMBERED; count += 1, at = at.earlier) if (at.key === key) return true;
  return false;
}

/** Whether an item that holds `frame` opened with this tag or key. */
export function opensOuterItem({ parent }: Frame, opener: string): boolean {
  return parent !== undefined && (parent.lastOpener === opener || opensOuterItem(parent, opener));
}

export function openFrame(
  parent: Frame | undefined,
  shape: Shape,
  kind: Block['kind'],
  line: number,
  offset: number,
  column: number,
): Frame {
  const block: Block = { id: `${parent?.block.id ?? ''}/${line}.${offset}`, parent: parent?.block, kind, line, offset };
  return {
    block,
    parent,
    shape,
    call: false,
    keys: undefined,
    size: 0,
    columns: [column],
    lastOpened: false,
    lastOpener: undefined,
    type: undefined,
    itemKeys: undefined,
  };
}
