import type { Data, Path } from '../yaml/data.ts';

/** Stands in the text where the cursor is. It is from the private use area, so no template means anything by it. */
export const CURSOR = '\uE000';

export type Cursor = {
  /** To the value that is being typed, or to the map that a key is being typed into. */
  path: Path;
  at: 'key' | 'value' | 'tag';
  /** The word, without its quotes, in the offsets of the text with the cursor in it. */
  start: number;
  end: number;
  quoted: boolean;
  flow: boolean;
  /** A key that has its colon already. */
  colon: boolean;
};

type Word = { text: string; start: number; end: number; quoted: boolean };
type Entries = [string, Data][];

const QUOTED = /"((?:[^"\\\r\n]|\\.)*)"?|'((?:[^'\r\n]|'')*)'?/y;
const BLOCK_KEY = /(?:"(?:[^"\\\r\n]|\\.)*"|'[^'\r\n]*'|[^\s"'[{#!&*|>](?:[^\r\n#:]|:(?=\S)|(?<=\S)#)*) *:(?=\s|$)/y;
const BLOCK_WORD = /(?:[^\r\n#]|(?<=\S)#)*/y;
const FLOW_WORD = /(?:[^\r\n#:,[\]{}]|:(?=[^\s,[\]{}])|(?<=\S)#)*/y;
const LONE_WORD = new RegExp(`[\\w:.-]*${CURSOR}[\\w:.-]* *(?=#|\\r|\\n|$)`, 'y');
const DEEPEST = 100;

/**
 * Reads YAML or JSON that is being typed. A strict parser gives up, or guesses badly, just where the cursor is;
 * this one trusts indentation, closes what was left open, and notes the path to the cursor.
 */
export class LooseReader {
  cursor: Cursor | undefined;
  private at = 0;
  private readonly path: (string | number)[] = [];

  constructor(private readonly text: string) {}

  read(): Data {
    this.skip(/(?:\s|#.*|^---|^%.*)*/my);
    return this.block(-1);
  }

  private skip(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0] ?? '';
    this.at += found.length;
    return found;
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  /** Moves to the next thing written, and gives its column, or -1 at the end. */
  private next(): number {
    this.skip(/(?:\s+|#.*)*/y);
    let start = this.at;
    while (start > 0 && this.text[start - 1] !== '\n' && this.text[start - 1] !== '\r') start -= 1;
    return this.at < this.text.length ? this.at - start : -1;
  }

  private within(step: string | number, read: () => Data): Data {
    this.path.push(step);
    const data = this.path.length > DEEPEST ? this.skip(/[\s\S]*/y).slice(0, 0) : read();
    this.path.pop();
    return data;
  }

  private block(outer: number): Data {
    const column = this.next();
    if (column <= outer) return null;
    if (this.sees(/-(?=\s|$)/y)) return this.list(column);
    return this.sees(BLOCK_KEY) || this.sees(LONE_WORD) ? this.map(column) : this.inline(outer, false);
  }

  private list(column: number): Data {
    const items: Data[] = [];
    while (this.next() === column && this.skip(/-(?=\s|$)/y))
      items.push(this.within(items.length, () => this.block(column)));
    return items;
  }

  private map(column: number): Data {
    const entries: Entries = [];
    for (let found = this.next(); found >= column; found = this.next()) {
      const start = this.at;
      const key = this.skip(BLOCK_KEY);
      if (key) {
        const written = key.slice(0, -1).trimEnd();
        const margin = Number(/^["']/.test(written));
        const word = {
          text: written.slice(margin, written.length - margin),
          start: start + margin,
          end: start + written.length - margin,
          quoted: margin > 0,
        };
        const name = this.note(word, 'key', false, true);
        entries.push([name, this.within(name, () => this.value(found))]);
      } else if (this.sees(LONE_WORD)) this.note(this.word(BLOCK_WORD), 'key', false);
      else this.skip(/[\s\S].*/y);
    }
    return Object.fromEntries(entries);
  }

  /** What follows the colon of a key in `column`. */
  private value(column: number): Data {
    this.skip(/[ \t]*(?:&\S+[ \t]*)?/y);
    if (!this.sees(/#|\r|\n|$/y)) return this.inline(column, false);
    return this.next() === column && this.sees(/-(?=\s|$)/y) ? this.list(column) : this.block(column);
  }

  private inline(outer: number, flow: boolean): Data {
    const start = this.at;
    const tag = this.skip(/![^\s,[\]{}]*/y);
    if (tag) {
      const name = this.note({ text: tag, start, end: this.at, quoted: false }, 'tag', flow).slice(1);
      const key = name === 'Ref' || name === 'Condition' ? name : `Fn::${name}`;
      this.skip(/[ \t]*/y);
      return { [key]: this.within(key, () => (flow ? this.inline(outer, true) : this.value(outer))) };
    }
    if (this.sees(/[[{]/y)) return this.flow(outer);
    if (flow || !this.skip(/[|>].*/y))
      return this.note(this.word(flow ? FLOW_WORD : BLOCK_WORD), 'value', flow) || null;
    const body = this.at;
    const text = this.skip(new RegExp(`(?:[\\r\\n]+(?: {${outer + 1}}.*| *(?=[\\r\\n])))*`, 'y'));
    return this.note({ text, start: body, end: this.at, quoted: true }, 'value', false);
  }

  private flow(outer: number): Data {
    const isMap = this.skip(/./y) === '{';
    const entries: Entries = [];
    const items: Data[] = [];
    for (;;) {
      const column = this.next();
      // A line that is indented no further than the key shows that the bracket was never closed.
      if (this.skip(/[\]}]/y) || column <= outer) break;
      if (this.skip(/[,:]/y)) continue;
      if (!isMap) {
        items.push(this.within(items.length, () => this.inline(outer, true)));
        continue;
      }
      if (this.sees(/[[{]/y)) {
        this.within('', () => this.flow(outer));
        continue;
      }
      const word = this.word(FLOW_WORD);
      const colon = this.skip(/[ \t]*:/y) !== '';
      const name = this.note(word, 'key', true, colon);
      if (colon) entries.push([name, this.next() > outer ? this.within(name, () => this.inline(outer, true)) : null]);
    }
    return isMap ? Object.fromEntries(entries) : items;
  }

  private word(plain: RegExp): Word {
    const start = this.at;
    QUOTED.lastIndex = start;
    const quoted = QUOTED.exec(this.text);
    if (quoted) this.at += quoted[0].length;
    const text = quoted ? (quoted[1] ?? quoted[2] ?? '') : this.skip(plain).trimEnd();
    const margin = quoted ? 1 : 0;
    return { text, start: start + margin, end: start + margin + text.length, quoted: quoted !== null };
  }

  private note({ text, start, end, quoted }: Word, at: Cursor['at'], flow: boolean, colon = false): string {
    if (text.includes(CURSOR)) this.cursor = { path: [...this.path], at, start, end, quoted, flow, colon };
    return text.replace(CURSOR, '');
  }
}
