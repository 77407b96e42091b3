import { type Action, previewUpdate, printable, type ResourceChange } from '../../core/index.ts';
import { Disk } from '../disk.ts';
import { CallError, EXIT } from '../exit.ts';
import { loadProject, type ProjectOptions, readInputs } from '../load-project.ts';
import { Sources } from '../reporters/sources.ts';
import { jsonText, type Paint, paintFor } from '../terminal.ts';

export const DIFF_FORMATS = ['text', 'json'] as const;

type DiffOptions = ProjectOptions & { format: (typeof DIFF_FORMATS)[number]; failOn?: 'replace' | 'may-replace' };

const WORDS: Readonly<Record<Action, [mark: string, words: string, colour: Parameters<Paint>[0]]>> = {
  refuse: ['!', 'refused', 'red'],
  remove: ['-', 'removed', 'red'],
  replace: ['±', 'replaced', 'red'],
  'may-replace': ['?', 'may be replaced', 'yellow'],
  update: ['~', 'updated in place', 'cyan'],
  add: ['+', 'added', 'green'],
};

export async function diff([oldPath, newPath]: readonly [string, string], options: DiffOptions): Promise<number> {
  const disk = new Disk();
  const inputs = await readInputs(disk, options, [oldPath, newPath]);
  const before = await loadProject(disk, await disk.named(oldPath), inputs);
  const after = await loadProject(disk, await disk.named(newPath), inputs);
  const preview = previewUpdate(before, after);
  if (!preview.ok) throw new CallError(preview.reason);
  const { changes, refusals } = preview;

  if (options.format === 'json') {
    const sources = new Sources(after.files);
    process.stdout.write(
      jsonText({
        changes: changes.map(({ place, ...change }) => ({ ...change, ...(place && sources.span(place)) })),
        refusals,
      }),
    );
  } else {
    const paint = paintFor(process.stdout);
    const counts = Object.entries(WORDS).flatMap(([action, [, words]]) => {
      const count = changes.filter((change) => change.action === action).length;
      return count > 0 ? `${count} ${words}` : [];
    });
    const lines = [
      ...refusals.map((reason) => paint('red', `! ${printable(reason)}`)),
      ...changes.map((change) => describe(change, paint)),
    ];
    process.stdout.write(
      `${[...lines, ...(lines.length > 0 ? [''] : []), counts.length > 0 ? `${counts.join(', ')}.` : 'No resource changes.'].join('\n')}\n`,
    );
  }
  // A resource that is refused would have had to be replaced.
  const failing: Action[] = [
    'replace',
    'remove',
    'refuse',
    ...(options.failOn === 'may-replace' ? (['may-replace'] as const) : []),
  ];
  const destroys =
    refusals.length > 0 ||
    changes.some(({ action, reason }) => failing.includes(action) || /^It loses \d/.test(reason));
  return options.failOn && destroys ? EXIT.errors : EXIT.clean;
}

function describe({ stack, resource, type, action, reason, loses }: ResourceChange, paint: Paint): string {
  const [mark, words, colour] = WORDS[action];
  const name = printable(stack ? `${stack}/${resource}` : resource);
  const loss = loses ? `\n    ${paint('red', `${action === 'may-replace' ? 'May lose' : 'Loses'} ${loses}.`)}` : '';
  return (
    `${paint(colour, `${mark} ${name}`)} (${printable(type)}): ${words}. ${action === 'add' && reason === 'It is new.' ? '' : printable(reason)}`.trimEnd() +
    loss
  );
}
