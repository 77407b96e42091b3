import { fileURLToPath } from 'node:url';

/** The folder beside the repository that holds the corpus, the cases and the oracle. */
export const SHARED = fileURLToPath(new URL('../../../shared', import.meta.url));

export type Disagreement = { subject: string; problem: string };

export type Outcome = {
  /** How many templates or cases were compared. None is a failure. */
  compared: number;
  disagreements: Disagreement[];
  /** Figures worth printing beside the count. */
  notes?: string[];
};

/** A file in suites/ exports one of these as `run`. Its name is the file's. */
export type Suite = () => Promise<Outcome>;
