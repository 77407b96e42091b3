/** One failure in what the engine printed. */
export type Failure = {
  /** The resource that it is reported for, outermost name first. It may open with the stack's own name. */
  names: string[];
  reason: string;
};

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Splits pasted output into failures: `stack failures list`, `event list` as a log or a table, or a lone message. */
export function splitFailures(pasted: string): Failure[] {
  const text = pasted.replace(/\r\n?/g, '\n').replace(/\\(["'])/g, '$1');
  for (const read of [failuresList, eventLog, eventTable]) {
    const failures = read(text);
    if (failures.length > 0) return failures;
  }
  // A table wraps one long message over the cells of several rows.
  const reason = oneLine(text.replace(/^\s*\|[^|\n]*\||\|\s*$|^[+-]+$/gm, ' '));
  return reason ? [{ names: [], reason }] : [];
}

function failuresList(text: string): Failure[] {
  return text.split(/^(?=\S+:\n\s+resource_type:)/m).flatMap((block) => {
    const [, path] = /^(\S+):\n\s+resource_type:/.exec(block) ?? [];
    const reason = block.split(/^\s+status_reason:\s*\|?/m)[1]?.split(/^\s+deploy_std(?:out|err):/m)[0];
    return path ? [{ names: path.split('.'), reason: oneLine(reason ?? '') }] : [];
  });
}

function eventLog(text: string): Failure[] {
  return [...text.matchAll(/\[([^\]\n]+)\]: +[A-Z]+_FAILED +(.*)/g)].map(([, path = '', reason = '']) => ({
    names: path.split('.'),
    reason: oneLine(reason),
  }));
}

function eventTable(text: string): Failure[] {
  const rows = text.split('\n').map((line) => line.split(/\||\t/).map((cell) => cell.trim()));
  const header =
    rows.find((cells) => cells.some((cell) => /^(resource_name|logical ?(resource)? ?id)$/i.test(cell))) ?? [];
  const name = header.findIndex((cell) => /^(resource_name|logical)/i.test(cell));
  const reason = header.findIndex((cell) => /reason/i.test(cell));
  const failed =
    name < 0 || reason < 0 ? [] : rows.filter((cells) => cells.some((cell) => /^[A-Z]+_FAILED$/.test(cell)));
  return failed.map((cells) => ({ names: [cells[name] ?? ''], reason: cells[reason] ?? '' }));
}
