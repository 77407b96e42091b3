import type { Encoding, Project } from '../core/index.ts';
import type { Arrangement, Point } from '../layout/geometry.ts';
import type { State } from './state.ts';
import { type Settings, settingsOf } from './work.ts';

/** docs/storage.md describes this format. A change to it takes a new version, and a reader for the old one. */
const STORED_VERSION = 1;

/** With no `text`, it is the same as the present file of that path. */
type EarlierFile = { path: string; text?: string };

export type StoredProject = {
  version: typeof STORED_VERSION;
  files: { path: string; text: string; encoding?: Encoding }[];
  settings: Settings;
  baseline: { files: EarlierFile[]; settings: Settings };
  saved: EarlierFile[];
  layouts: (Pick<Arrangement, 'nodeSize' | 'direction'> & {
    key: string;
    positions: [string, Point][];
    routes: [string, readonly Point[]][];
  })[];
  disk?: { source: string; versions: [string, string][] };
};

/** The part of the state that outlives a tab. */
export type Kept = Pick<State, 'work' | 'baseline' | 'saved' | 'disk'>;

export function toStored({ work, baseline, saved, disk }: Kept): StoredProject {
  const texts = new Map(work.project.files.map(({ path, text }) => [path, text]));
  const earlier = (path: string, text: string): EarlierFile => (texts.get(path) === text ? { path } : { path, text });
  return {
    version: STORED_VERSION,
    files: work.project.files.map(({ path, text }) => ({ path, text, encoding: work.encodings.get(path) })),
    settings: settingsOf(work.project),
    baseline: { files: baseline.files.map(({ path, text }) => earlier(path, text)), settings: settingsOf(baseline) },
    saved: [...saved].map(([path, text]) => earlier(path, text)),
    layouts: [...work.arrangements].map(([key, { positions, routes, nodeSize, direction }]) => ({
      key,
      positions: [...positions],
      routes: [...routes],
      nodeSize,
      direction,
    })),
    disk: disk && { source: disk.source, versions: [...disk.versions] },
  };
}

/** Throws, with a reason for the user, if the record cannot be read. */
export function fromStored(stored: StoredProject): Kept {
  if (stored.version > STORED_VERSION) throw new Error('it was saved by a newer version of Hotplate');
  try {
    const texts = new Map(stored.files.map(({ path, text }) => [path, text]));
    const whole = ({ path, text = texts.get(path) ?? '' }: EarlierFile) => ({ path, text });
    const project: Project = { ...stored.settings, files: stored.files.map(whole) };
    return {
      work: {
        project,
        encodings: new Map(stored.files.flatMap(({ path, encoding }) => (encoding ? [[path, encoding]] : []))),
        arrangements: new Map(
          stored.layouts.map(({ key, positions, routes, ...rest }) => [
            key,
            { ...rest, positions: new Map(positions), routes: new Map(routes) },
          ]),
        ),
      },
      baseline: { ...stored.baseline.settings, files: stored.baseline.files.map(whole) },
      saved: new Map(stored.saved.map(whole).map(({ path, text }) => [path, text])),
      disk: stored.disk && { source: stored.disk.source, versions: new Map(stored.disk.versions) },
    };
  } catch {
    throw new Error('its saved copy is damaged');
  }
}
