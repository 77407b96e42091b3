import { create } from 'zustand';
import type { FileSave, ServedFile, SyncAnswer } from '../core/text/disk-protocol.ts';
import { gesturesDone } from './consulting.ts';
import { requestSave, requestSync, sourceOf } from './disk-client.ts';
import { commit } from './history.ts';
import { missingFiles } from './selectors.ts';
import { ask, getState, notify, type State, setState, useStore } from './state.ts';
import { recall } from './tab-memory.ts';
import { type Change, textOf } from './work.ts';

type DiskState = {
  /** The disk's side of each file that was changed both there and here. */
  conflicts: readonly ServedFile[];
  /** The user has put the question off. */
  postponed: boolean;
  /** Why the disk cannot be reached. */
  problem?: string;
};

export const useDisk = create<DiskState>(() => ({ conflicts: [], postponed: false }));

const POLL_MS = 700;
/** Some editors save by removing a file and writing it anew, so a file counts as gone only the second time. */
let missed = new Set<string>();
let queue: Promise<unknown> = Promise.resolve();

/** A look at the disk that overlapped a save would take that save for someone else's. */
function inTurn(job: () => Promise<void>): Promise<void> {
  const done = queue.then(job);
  queue = done.catch(() => undefined);
  return done;
}

export const isOnDisk = ({ disk }: State): boolean => disk !== undefined && recall('token') !== undefined;

/** Polls, as watching files misses changes on network drives and in containers. */
export function startFollowingDisk(): void {
  useStore.subscribe(({ session }, previous) => {
    if (session !== previous.session) useDisk.setState({ conflicts: [], postponed: false, problem: undefined });
  });
  const poll = (): void => void inTurn(sync).finally(() => setTimeout(poll, POLL_MS));
  poll();
}

/** What a save would write or delete. A file that stands in for a URL, or lies above the folder, stays in the browser. */
export function unsavedFiles({ work, saved, disk }: Pick<State, 'work' | 'saved' | 'disk'>): FileSave[] {
  const held = new Set(work.project.files.map(({ path }) => path));
  return [
    ...work.project.files
      .filter(({ path, text }) => saved.get(path) !== text && !/^(\.\.\/|\/|\w+:\/\/)/.test(path))
      .map(({ path, text }) => ({ path, text, encoding: work.encodings.get(path), base: disk?.versions.get(path) })),
    ...[...(disk?.versions ?? [])].flatMap(([path, base]) => (held.has(path) ? [] : [{ path, base }])),
  ];
}

export function saveToDisk(): void {
  const deleted = unsavedFiles(getState()).flatMap(({ path, text }) => (text === undefined ? [path] : []));
  const run = (): void => void inTurn(() => write(deleted));
  if (!deleted.length) run();
  else {
    const detail = `Saving deletes what you removed or renamed here:\n${deleted.join('\n')}`;
    const choices = [{ label: 'Save and delete', tone: 'danger' as const, run }];
    ask({ kind: 'choose', title: 'Delete files from the disk?', detail, choices });
  }
}

/** Goes on with `text`, or else with this side as it is. Nothing is written until the next save, and undo takes it back. */
export function settleConflict(file: ServedFile, text?: string): void {
  if (text !== undefined) commit('the change on disk', [changeTo({ ...file, text })]);
  record([file], []);
  useDisk.setState(({ conflicts }) => ({ conflicts: conflicts.filter(({ path }) => path !== file.path) }));
}

async function write(mayDelete: readonly string[]): Promise<void> {
  const { session } = getState();
  await gesturesDone();
  await sync();
  const { conflicts, problem } = useDisk.getState();
  if (getState().session !== session) return;
  if (problem) return notify('problem', `Nothing was saved. ${problem}`);
  if (conflicts.length) return useDisk.setState({ postponed: false });
  const saves = unsavedFiles(getState()).filter(({ path, text }) => text !== undefined || mayDelete.includes(path));
  try {
    const answer = await requestSave(saves);
    if (getState().session !== session) return;
    if (answer.conflicts.length)
      return notify('problem', `Nothing was saved, as ${answer.conflicts[0]} has changed on disk or is not text.`);
    record(answer.saved, mayDelete);
    for (const { path, encoding } of answer.saved) {
      if ((saves.find((save) => save.path === path)?.encoding ?? encoding) === 'windows-1252' && encoding === 'utf-8')
        notify('done', `${path} is now UTF-8.`);
    }
  } catch (error) {
    notify('problem', `Nothing was saved: ${(error as Error).message}`);
  }
}

async function sync(): Promise<void> {
  const state = getState();
  if (!state.disk || !isOnDisk(state)) return;
  const wanted = missingFiles(state).flatMap(({ path, url }) => (url ? [] : [path]));
  let problem: string | undefined;
  try {
    const answer = await requestSync({ known: [...state.disk.versions], wanted });
    if (sourceOf(answer) !== state.disk.source)
      throw new Error(`“hotplate serve” has ${sourceOf(answer)} open instead.`);
    // An answer to versions that have since moved on would raise a settled conflict again.
    if (getState().disk === state.disk) follow(answer);
  } catch (error) {
    problem = (error as Error).message;
  }
  if (getState().session === state.session && problem !== useDisk.getState().problem) useDisk.setState({ problem });
}

function follow({ changed, removed }: SyncAnswer): void {
  const { work, saved } = getState();
  const mine = (path: string) => textOf(work.project, path);
  const untouched = (path: string): boolean => mine(path) === saved.get(path);
  const taken = changed.filter(({ path, text }) => untouched(path) || mine(path) === text);
  const conflicts = changed.filter((file) => !taken.includes(file));
  const gone = removed.filter((path) => missed.has(path));
  missed = new Set(removed);
  const dropped = gone.filter((path) => untouched(path) && path !== work.project.entry);
  commit('the change on disk', [
    ...taken.filter(({ path, text }) => mine(path) !== text).map(changeTo),
    ...dropped.map((path): Change => ({ kind: 'file', path })),
  ]);
  if (taken.length || gone.length) record(taken, gone);
  const rescued = gone.find((path) => !dropped.includes(path) && mine(path) !== undefined);
  if (rescued) notify('problem', `${rescued} was deleted on disk. It is still here, and saving writes it again.`);
  const versions = (files: readonly ServedFile[]): string => files.map(({ version }) => version).join();
  if (versions(conflicts) !== versions(useDisk.getState().conflicts)) useDisk.setState({ conflicts, postponed: false });
}

/** In the open file only the part that differs is replaced, which leaves the cursor where it is. */
function changeTo({ path, text, encoding }: ServedFile): Change {
  const { work, activeFile } = getState();
  const old = textOf(work.project, path);
  if (old === undefined || path !== activeFile || encoding !== work.encodings.get(path))
    return { kind: 'file', path, content: { text, encoding } };
  const most = Math.min(old.length, text.length);
  let [start, tail] = [0, 0];
  while (start < most && old[start] === text[start]) start += 1;
  start = start && old.lastIndexOf('\n', start - 1) + 1;
  while (tail < most - start && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  const range = { start, end: old.length - tail };
  return { kind: 'text', path, splices: [{ range, insert: text.slice(start, text.length - tail) }] };
}

/** Notes what the disk now holds. */
function record(files: readonly ServedFile[], gone: readonly string[]): void {
  const { disk, saved } = getState();
  if (!disk) return;
  const [texts, versions] = [new Map(saved), new Map(disk.versions)];
  for (const path of gone) for (const map of [texts, versions]) map.delete(path);
  for (const { path, text, version } of files) {
    texts.set(path, text);
    versions.set(path, version);
  }
  setState({ saved: texts, disk: { ...disk, versions } });
}
