import { structuredPatch } from 'diff';

/** `source` is the old line that a row shows, or that an added row takes the place of. */
type Row = { key: string; sign: string; line?: number; source?: number; text: string };

export function rowsOf(before: string, after: string): Row[] {
  const plain = (text: string): string => text.replace(/\r\n?/g, '\n');
  const [old, now] = [plain(before).split('\n'), plain(after).split('\n')];
  const reindented = old.length === now.length && old.every((line, at) => line.trim() === now[at]?.trim());
  // Where only indentation changes, each line is best seen beside itself.
  if (reindented && old.filter((line, at) => line !== now[at]).length > 12) {
    return now.map((text, at) => ({
      key: String(at),
      sign: text === old[at] ? ' ' : '+',
      line: at + 1,
      source: at + 1,
      text,
    }));
  }
  const { hunks } = structuredPatch('', '', plain(before), plain(after), '', '', { context: 3 });
  return hunks.flatMap((hunk, index) => {
    let [from, to] = [hunk.oldStart - 1, hunk.newStart - 1];
    const removed = new Map<string, number[]>();
    const rows = hunk.lines
      .filter((line) => !line.startsWith('\\'))
      .map((line): Row => {
        const sign = line.charAt(0);
        if (sign !== '+') from += 1;
        if (sign !== '-') to += 1;
        const text = line.slice(1);
        if (sign === '-') removed.set(text.trim(), [...(removed.get(text.trim()) ?? []), from]);
        const source = sign === '+' ? (removed.get(text.trim())?.shift() ?? (from === 0 ? 1 : undefined)) : from;
        return { key: `${from}:${to}`, sign, line: sign === '+' ? undefined : from, source, text };
      });
    return index ? [{ key: `gap${index}`, sign: '⋯', text: '' }, ...rows] : rows;
  });
}
