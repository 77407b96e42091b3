import type { Model } from '../project/model.ts';
import type { Diagnostic } from '../report/report.ts';
import { containsOffset } from '../text/range.ts';
import type { Explanation, Suspect } from './explanation.ts';
import { readReason } from './read-reason.ts';
import { splitFailures } from './split-failures.ts';

const LONGEST = 1_000_000;
const LONGEST_REASON = 200_000;

export function explainFailures(model: Model, diagnostics: readonly Diagnostic[], pasted: string): Explanation {
  if (pasted.length > LONGEST)
    return {
      summary: 'That is more than 1 MB of text. Paste only the lines that report a failure.',
      suspects: [],
      diagnostics: [],
    };
  const readings = splitFailures(pasted).flatMap(
    (failure) => readReason(model, { ...failure, reason: failure.reason.slice(0, LONGEST_REASON) }) ?? [],
  );
  const all = readings.flatMap(({ suspects }) => suspects);
  // A failure is reported again for each stack above it. What one reading calls a bystander is one.
  const cleared = new Set(all.filter(({ role }) => role === 'bystander').map(identity));
  const causes = distinct(
    all.filter((one) => one.role === 'cause' && !cleared.has(identity(one))),
    ({ file, range }) => `${file}|${range.start}`,
  );
  const suspects = [
    ...causes,
    ...distinct(
      all.filter(({ role }) => role === 'bystander'),
      identity,
    ),
  ];
  const summaries = new Set(
    readings
      .filter((reading) => reading.suspects.length === 0 || reading.suspects.some((one) => causes.includes(one)))
      .map(({ summary }) => summary),
  );
  const unmatched =
    'Hotplate finds no resource of this project in that text. It reads errors of "openstack stack create", and the output of "stack failures list" and "stack event list".';
  const concerns = ({ severity, category, stack, alsoIn, resources, file, range }: Diagnostic): boolean =>
    (severity !== 'info' || category === 'signal') &&
    suspects.some((one) => {
      if (one.role === 'bystander' && category !== 'signal') return false;
      const named =
        one.resource !== undefined && resources.includes(one.resource) && [stack, ...alsoIn].includes(one.stack);
      return named || (one.file === file && containsOffset(one.range, range.start));
    });
  return {
    summary:
      [...summaries].slice(0, 4).join(' ') ||
      readings[0]?.summary ||
      (suspects.length > 0 ? 'These only follow from a failure that is not in the text.' : unmatched),
    suspects,
    diagnostics: diagnostics.filter(concerns),
  };
}

const identity = ({ stack, resource }: Suspect): string => `${stack}|${resource}`;

/** The first suspect for each key. */
function distinct(suspects: readonly Suspect[], key: (suspect: Suspect) => string): Suspect[] {
  const seen = new Set<string>();
  return suspects.filter((one) => !seen.has(key(one)) && seen.add(key(one)));
}
