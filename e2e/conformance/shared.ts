import { fileURLToPath } from 'node:url';

/** The corpus, the cases and the oracle live beside the repository. */
export const shared = (path: string): string => fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));
