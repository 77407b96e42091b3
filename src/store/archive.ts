import { unzipSync, zipSync } from 'fflate';

export type RawFile = { path: string; bytes: Uint8Array };

export const LIMITS = { files: 5000, fileBytes: 16 * 2 ** 20, totalBytes: 128 * 2 ** 20 };

/** A refusal whose message is written for the user. */
export class Refusal extends Error {}

/** Version control and file manager litter, which no template names. */
export function isLitter(path: string): boolean {
  return path
    .split('/')
    .some((part) => ['.git', '.svn', '.hg', '__MACOSX', '.DS_Store', 'node_modules'].includes(part));
}

/** Counts what is read against the limits, so that a refusal comes before the memory is spent. */
export class Budget {
  private files = 0;
  private bytes = 0;

  spend(path: string, size: number): void {
    this.files += 1;
    this.bytes += size;
    if (size > LIMITS.fileBytes)
      throw new Refusal(`${path} is over ${LIMITS.fileBytes / 2 ** 20} MB, the limit for one file.`);
    if (this.files > LIMITS.files) throw new Refusal(`A project can hold at most ${LIMITS.files} files.`);
    if (this.bytes > LIMITS.totalBytes)
      throw new Refusal(`A project can hold at most ${LIMITS.totalBytes / 2 ** 20} MB.`);
  }
}

/** Resolves `.` and `..` as far as the path itself allows. */
export function normalizePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length && parts.at(-1) !== '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

export function readZip(name: string, bytes: Uint8Array, budget: Budget): RawFile[] {
  try {
    // fflate inflates into a buffer of the declared size, so an entry that understates it cannot grow.
    const entries = unzipSync(bytes, {
      filter: (entry) => {
        const path = normalizePath(entry.name);
        if (/^([\\/]|[a-z]:[\\/])/i.test(entry.name) || path.split('/')[0] === '..') {
          throw new Refusal(`${name} has an entry that points outside the project: ${entry.name}`);
        }
        if (!path || /[\\/]$/.test(entry.name) || isLitter(path)) return false;
        budget.spend(path, Math.max(entry.size, entry.originalSize));
        return true;
      },
    });
    return Object.entries(entries).map(([path, content]) => ({ path: normalizePath(path), bytes: content }));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`${name} is not a zip file that can be read.`);
  }
}

/** Files above the project's folder push the rest down, so that references hold and no entry escapes. */
export function writeZip(files: readonly RawFile[]): Uint8Array {
  const climb = (path: string): number => normalizePath(path).split('/').lastIndexOf('..') + 1;
  const base = 'stack/'.repeat(Math.max(0, ...files.map(({ path }) => climb(path))));
  const entryName = (path: string): string =>
    normalizePath(base + path.replace(/^(\w+):\/\//, '$1/').replaceAll(':', '_'));
  return zipSync(Object.fromEntries(files.map(({ path, bytes }) => [entryName(path), bytes])));
}
