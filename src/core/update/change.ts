import type { Place } from '../text/range.ts';

/** `may-replace` is where only the cloud knows. `refuse` means that the whole update is refused or fails. */
export type Action = 'add' | 'remove' | 'update' | 'replace' | 'may-replace' | 'refuse';

export type ResourceChange = {
  /** The id of its stack, as in a report. */
  stack: string;
  resource: string;
  type: string;
  action: Action;
  /** The property that decides it. */
  property?: string;
  reason: string;
  /** What is destroyed that cannot be made again from the template. */
  loses?: string;
  /** The other half of what looks like a rename. The engine sees a delete and a create. */
  renamedFrom?: string;
  renamedTo?: string;
  /** In the new project. A removed resource has none. */
  place?: Place;
};

export type UpdatePreview =
  | {
      ok: true;
      /** Gravest first. Resources that do not change are left out. */
      changes: ResourceChange[];
      /** Why the engine refuses the update as a whole, such as a changed immutable parameter. */
      refusals: string[];
    }
  | { ok: false; reason: string };

export type Verdict = Pick<ResourceChange, 'action' | 'property' | 'reason'>;

export const GRAVITY: readonly Action[] = ['refuse', 'remove', 'replace', 'may-replace', 'update', 'add'];

export function gravest(verdicts: readonly (Verdict | undefined)[]): Verdict | undefined {
  return verdicts
    .filter((verdict) => verdict !== undefined)
    .sort((a, b) => GRAVITY.indexOf(a.action) - GRAVITY.indexOf(b.action))[0];
}
