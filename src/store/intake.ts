import { decodeText, LIMITS } from '../core/index.ts';
import { Budget, isLitter, MOST_BYTES, normalizePath, Refusal } from './admission.ts';
import { type RawFile, readZip } from './archive.ts';
import type { FileContent } from './work.ts';

/** What the browser hands over: from a file input, or from a drop, where it may be a folder. */
export type Source = File | FileSystemEntry;
export type Intake = { files: Map<string, FileContent>; skipped: string[] };

/** Reads files, folders and zips as text. Throws a `Refusal` beyond the limits. */
export async function readSources(sources: readonly Source[]): Promise<Intake> {
  const budget = new Budget();
  const found: { path: string; file: File; isArchive: boolean }[] = [];
  const raw: RawFile[] = [];
  const skipped: string[] = [];
  const visit = async (source: Source): Promise<void> => {
    const path = normalizePath(source instanceof File ? source.webkitRelativePath || source.name : source.fullPath);
    if (isLitter(path)) return;
    if (!(source instanceof File) && source.isDirectory) {
      for (const child of await childrenOf(source as FileSystemDirectoryEntry)) await visit(child);
      return;
    }
    const file =
      source instanceof File
        ? source
        : await new Promise<File>((...done) => (source as FileSystemFileEntry).file(...done));
    const isArchive = /^[^/]*\.zip$/i.test(path) && file.size <= MOST_BYTES.project;
    if (!isArchive) budget.spend(path, file.size);
    found.push({ path, file, isArchive });
  };
  // Sizes are known without reading, so too much is refused before any of it is read.
  for (const source of sources) await visit(source);
  for (const { path, file, isArchive } of found) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    raw.push(...(isArchive ? readZip(path, bytes, budget) : [{ path, bytes }]));
  }

  const files = new Map<string, FileContent>();
  for (const { path, bytes } of raw) {
    const decoded = decodeText(bytes);
    if (decoded.ok && decoded.text.length > LIMITS.fileSize)
      throw new Refusal(`${path} is over ${LIMITS.fileSize / 1e6} MB of text, the limit for one file.`);
    if (decoded.ok) files.set(path, { text: decoded.text, encoding: decoded.encoding });
    else skipped.push(`${path}: ${decoded.reason}`);
  }
  if (!files.size) throw new Refusal(skipped[0] ?? 'There is no file to open in that.');
  return { files, skipped };
}

/** Drops the folders that hold everything, as the folder that was opened does. */
export function withoutCommonFolder(files: Intake['files']): Intake['files'] {
  const paths = [...files.keys()];
  const folder = `${paths[0]?.split('/')[0]}/`;
  if (!paths.length || !paths.every((path) => path.startsWith(folder))) return files;
  return withoutCommonFolder(new Map([...files].map(([path, content]) => [path.slice(folder.length), content])));
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // A reader gives a folder's entries in batches, and an empty one at the end.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...done) => reader.readEntries(...done));
    if (!batch.length) return children;
    children.push(...batch);
  }
}
