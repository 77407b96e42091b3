import type { Splice } from '../text/edits.ts';
import { isBlockHeader, type Line, readLines } from './lines.ts';
import type { Mend } from './mend.ts';

function replaceAll(
  text: string,
  pattern: RegExp,
  insert: (match: RegExpExecArray) => string | undefined,
  offset = 0,
): Splice[] {
  return [...text.matchAll(pattern)].flatMap((match) => {
    const replacement = insert(match);
    const start = offset + match.index;
    return replacement === undefined || replacement === match[0]
      ? []
      : { range: { start, end: start + match[0].length }, insert: replacement };
  });
}

const mend = (damage: string, splices: Splice[], certain: boolean): Mend | undefined =>
  splices.length > 0 ? { damage, splices, certain } : undefined;

const ODD_SPACE = '\\u00a0\\u2000-\\u200a\\u202f\\u3000';
const INVISIBLE = /\u200b|\u2060|(?<!^)\ufeff/g;

/** Whether a space that is not one stands where YAML needs a real one: in indentation, or after a colon or dash. */
export function hasOddSpaces(text: string): boolean {
  return new RegExp(`^[ \\t]*(?:-|[\\w"']+:)?[${ODD_SPACE}\\u200b]`, 'm').test(text);
}

/** A page that turned some spaces into others did so throughout. */
export function plainSpaces(text: string): Mend | undefined {
  if (!hasOddSpaces(text) && !/^\s*\{/.test(text)) return undefined;
  const splices = [
    ...replaceAll(text, new RegExp(`[${ODD_SPACE}]`, 'g'), () => ' '),
    ...replaceAll(text, INVISIBLE, () => ''),
  ];
  return mend(
    'non-breaking or invisible spaces',
    splices.sort((a, b) => a.range.start - b.range.start),
    true,
  );
}

/** Quotes that open or close a key or a value. Those inside a sentence are left as they are. */
export function straightQuotes(text: string): Mend | undefined {
  const straight = (mark: string): string => (/[‘’]/.test(mark) ? "'" : '"');
  const isMark = /[“”„‘’]/g;
  const splices = /[“”„‘’]/.test(text)
    ? [
        ...text.matchAll(
          /"(?:[^"\\\n“”]|\\.)*(?:“[^"\n]*”(?:[^"\\\n“”]|\\.)*)*"(?=\s*[:,\]}\r\n]|\s*$)|(?<=(?:^|[:,[{]|-)[ \t]*)(?:[“”„"][^“”"\n]*[“”"]|[‘’][^‘’\n]*[‘’])(?=[ \t]*(?:[:,\]}#]|$))/gm,
        ),
      ].flatMap((match) => {
        const last = match[0].length - 1;
        return replaceAll(
          match[0],
          isMark,
          ({ index, 0: mark }) => (index === 0 || index === last ? straight(mark) : undefined),
          match.index,
        );
      })
    : [];
  return mend('curly quotes', splices, true);
}

export function plainDashes(text: string): Mend | undefined {
  return mend(
    'typographic dashes before list items',
    replaceAll(text, /(?<=^[ \t]*)[–—•](?= )/gm, () => '-'),
    true,
  );
}

/** The lines that are not part of a script. */
function structuralLines(text: string, width: number): Line[] {
  let scriptBelow = Number.POSITIVE_INFINITY;
  let scriptMargin: string | undefined;
  return readLines(text).filter((line) => {
    const indent = text.slice(line.start, line.contentStart);
    const column = expanded(indent, width).length;
    if (line.kind === 'blank') return indent.includes('\t') && scriptMargin === undefined;
    if (column > scriptBelow) {
      scriptMargin ??= indent;
      return scriptMargin.includes('\t') || !indent.startsWith(scriptMargin);
    }
    scriptMargin = undefined;
    scriptBelow = isBlockHeader(line.value) ? column : Number.POSITIVE_INFINITY;
    return true;
  });
}

function expanded(indent: string, width: number): string {
  let result = '';
  for (const mark of indent) result += ' '.repeat(mark === '\t' ? width - (result.length % width) : 1);
  return result;
}

/** Tabs in indentation, taken to stop every `width` columns. Tabs inside a script's own lines stay. */
export function expandTabs(text: string, width: number): Mend | undefined {
  const splices = structuralLines(text, width).flatMap(({ start, contentStart }) => {
    const indent = text.slice(start, contentStart);
    return indent.includes('\t') ? { range: { start, end: contentStart }, insert: expanded(indent, width) } : [];
  });
  return mend('tabs in its indentation', splices, true);
}

/** `name: %index%`, `description: Note: this` and `type:OS::Nova::Server`. */
export function punctuate(text: string): Mend | undefined {
  const splices = structuralLines(text, 8).flatMap(
    ({ kind, key, value, content, contentStart, offset, tag }): Splice[] => {
      if (kind !== 'entry' || tag) return [];
      const tight = key === undefined ? /^[A-Za-z_]\w*:(?=[^\s:/])/.exec(content.slice(offset)) : null;
      const end = contentStart + offset + (tight?.[0].length ?? 0);
      if (tight && offset === 0) return [{ range: { start: end, end }, insert: ' ' }];
      if (
        !/^[%@`]|^=$/.test(value) &&
        !(key && /^(description|label|ConstraintDescription)$/i.test(key) && /^[^"'[{|>].*:(\s|$)/.test(value))
      )
        return [];
      const start = contentStart + content.lastIndexOf(value);
      return [{ range: { start, end: start + value.length }, insert: `'${value.replaceAll("'", "''")}'` }];
    },
  );
  return mend('values that need quotes or a space', splices, false);
}
