/** One line of the table that `npm run bench` prints. */
export type Row = { work: string; target: string; measured: string; met: boolean };
