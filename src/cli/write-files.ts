import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { reasonOf } from './disk.ts';
import { CallError } from './exit.ts';

/** `before` is what the file held when it was read; it is absent for a new file. */
export type Rewrite = { path: string; before?: Uint8Array; after: Uint8Array };

/** Replaces files whole. All are written aside before any is moved into place, so a refusal changes nothing. */
export function writeFiles(rewrites: readonly Rewrite[]): void {
  const staged: { path: string; target: string; aside: string }[] = [];
  try {
    for (const rewrite of rewrites) {
      const { path, before } = rewrite;
      naming(path, () => {
        // Writing to where a link leads keeps the link.
        const target = before ? fs.realpathSync(path) : path;
        if (staged.some((other) => other.target === target)) throw new Error('the project knows it by two names');
        const aside = join(dirname(target), `.hotplate-${randomUUID()}`);
        staged.push({ path, target, aside });
        stage(rewrite, target, aside);
      });
    }
    for (const { path, target, aside } of staged) naming(path, () => fs.renameSync(aside, target));
  } finally {
    for (const { aside } of staged) fs.rmSync(aside, { force: true });
  }
}

function stage({ before, after }: Rewrite, target: string, aside: string): void {
  if (!before) {
    if (fs.existsSync(target)) throw new Error('a file of that name exists already');
    fs.mkdirSync(dirname(target), { recursive: true });
    fs.writeFileSync(aside, after, { flag: 'wx', flush: true });
    return;
  }
  const stats = fs.statSync(target);
  if (!stats.isFile()) throw new Error('it is not an ordinary file');
  fs.accessSync(target, fs.constants.W_OK);
  if (!fs.readFileSync(target).equals(before)) throw new Error('it has changed since it was read');
  fs.writeFileSync(aside, after, { flag: 'wx', mode: 0o600, flush: true });
  try {
    fs.chownSync(aside, stats.uid, stats.gid);
  } catch {
    // Only root may give a file away. For anyone else it becomes their own, as after saving in an editor.
  }
  fs.chmodSync(aside, stats.mode);
}

function naming(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new CallError(`cannot write ${path}: ${reasonOf(error)}`);
  }
}
