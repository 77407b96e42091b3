/** One line of the table that `npm run bench` prints. */
export type Row = { work: string; target: string; measured: string; met: boolean };

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

export const ms = (time: number): string => `${Math.round(time).toLocaleString('en')} ms`;
