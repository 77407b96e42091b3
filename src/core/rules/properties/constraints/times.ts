const DATE = String.raw`(\d{4})(?:(?:-(\d\d?)|(\d\d)(?!$))(?:(?:-(\d\d?)|(\d\d))`;
const TIME = String.raw`(?:[ T](\d\d)(?::?(\d\d))?(?::?(\d\d?)(?:[.,]\d+)?)?(?:Z|([-+]\d\d):?(\d\d)?)?)?)?)?`;
const ISO_TIME = new RegExp(`^${DATE}${TIME}$`);

/** The moment that the text names, in milliseconds, as Python's iso8601 package reads it. No zone means UTC. */
export function parseIsoTime(text: string): number | undefined {
  const match = ISO_TIME.exec(text);
  if (!match) return undefined;
  const part = (absent: number, ...groups: number[]) => Number(groups.map((at) => match[at]).find(Boolean) ?? absent);
  const [year, month, day] = [part(0, 1), part(1, 2, 3), part(1, 4, 5)];
  const [hour, minute, second] = [part(0, 6), part(0, 7), part(0, 8)];
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  if (year < 1 || date.getUTCMonth() !== month - 1 || hour > 23 || minute > 59 || second > 59) return undefined;
  const offset = part(0, 9) * 60 + (match[9]?.startsWith('-') ? -1 : 1) * part(0, 10);
  return date.getTime() + ((hour * 60 + minute - offset) * 60 + second) * 1000;
}

export function isTimeZone(text: string): boolean {
  try {
    // The constructor throws for a name that it does not know. It also takes offsets, which Heat does not.
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: text })) && /^[a-z]/i.test(text);
  } catch {
    return false;
  }
}

type CronField = { min: number; max: number; names?: readonly string[] };

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const DAY_OF_MONTH: CronField = { min: 1, max: 31 };
const WEEKDAY: CronField = { min: 0, max: 7, names: ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] };
const SIXTIETHS: CronField = { min: 0, max: 59 };
const CRON_FIELDS = [
  SIXTIETHS,
  { min: 0, max: 23 },
  DAY_OF_MONTH,
  { min: 1, max: 12, names: MONTHS },
  WEEKDAY,
  SIXTIETHS,
];

/** Five fields, or six with the seconds last, as croniter reads them. */
export function isCronExpression(text: string): boolean {
  if (/^@(midnight|hourly|daily|weekly|monthly|yearly|annually)$/i.test(text)) return true;
  const parts = text.trim().toLowerCase().split(/\s+/);
  return (
    (parts.length === 5 || parts.length === 6) &&
    CRON_FIELDS.every((field, index) => parts[index]?.split(',').every((item) => isCronItem(item, field)) ?? true)
  );
}

function isCronItem(item: string, field: CronField): boolean {
  const plain = field === WEEKDAY ? item.replace(/#[1-5]$|^l(?=\d)/, '') : item;
  const [, first, last, step] = /^(\*|\w+)(?:-(\w+))?(?:\/(\d+))?$/.exec(plain) ?? [];
  if (first === undefined || Number(step) === 0) return false;
  if (first === '*' || first === 'r') return last === undefined;
  const numberOf = (word: string): number => {
    if (word === 'l' && field === DAY_OF_MONTH) return field.max;
    const named = field.names?.indexOf(word) ?? -1;
    return named >= 0 ? named + field.min : /^\d+$/.test(word) ? Number(word) : Number.NaN;
  };
  const [low, high] = [numberOf(first), numberOf(last ?? first)];
  return field.min <= low && low <= (field === WEEKDAY && high === 0 ? 7 : high) && high <= field.max;
}
