import type { Splice } from '../text/edits.ts';
import type { Range } from '../text/range.ts';

/** One kind of damage put right, in the offsets of the text that it was found in. */
export type Mend = {
  /** What was wrong, to follow "The text has…". */
  damage: string;
  splices: Splice[];
  /** No other reading is possible. */
  certain: boolean;
  /** Places where another reading is nearly as likely. */
  guesses?: { range: Range; message: string }[];
};
