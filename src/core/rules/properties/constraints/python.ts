import { pythonString } from '../../../project/python.ts';
import type { Data } from '../../../yaml/data.ts';

const DIGITS = String.raw`\d+(?:_\d+)*`;
const INTEGER = new RegExp(`^[-+]?${DIGITS}$`);
const FLOAT = new RegExp(`^[-+]?(?:${DIGITS}(?:\\.(?:${DIGITS})?)?|\\.${DIGITS})(?:e[-+]?${DIGITS})?$`, 'i');

/** Python's `int(value)`, or undefined where that raises. */
export function pythonInteger(value: Data): number | undefined {
  if (typeof value === 'string' && !INTEGER.test(value.trim())) return undefined;
  const number = pythonNumber(value);
  return number !== undefined && Number.isFinite(number) ? Math.trunc(number) : undefined;
}

/** Heat's `str_to_num`: a number, a boolean, or text that `float` reads. */
export function pythonNumber(value: Data): number | undefined {
  if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
  if (typeof value !== 'string') return undefined;
  const text = value.trim();
  if (/^[-+]?(inf|infinity|nan)$/i.test(text)) return Number(text.replace(/inf.*/i, 'Infinity'));
  return FLOAT.test(text) ? Number(text.replaceAll('_', '')) : undefined;
}

/** What a boolean parameter takes, which is more than a boolean property does. */
export function looseBoolean(value: Data): boolean | undefined {
  const text = pythonString(value).trim().toLowerCase();
  if (['1', 't', 'true', 'on', 'y', 'yes'].includes(text)) return true;
  return ['0', 'f', 'false', 'off', 'n', 'no'].includes(text) ? false : undefined;
}

/** Python's `len(value)`, or undefined where that raises. */
export function pythonLength(value: Data): number | undefined {
  if (typeof value === 'string') return [...value].length;
  return typeof value === 'object' && value !== null ? Object.keys(value).length : undefined;
}
