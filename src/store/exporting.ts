import { encodeText } from '../core/index.ts';
import { writeZip } from './archive.ts';
import { getState, notify, setState } from './state.ts';
import { contentOf, textOf } from './work.ts';

export function exportFile(path = getState().activeFile): void {
  download(path.slice(path.lastIndexOf('/') + 1), bytesOf(path));
  markSaved([path]);
}

export function exportZip(): boolean {
  const { files, entry } = getState().work.project;
  const name = entry.replace(/^.*\//, '').replace(/\.\w+$/, '');
  try {
    download(`${name}.zip`, writeZip(files.map(({ path }) => ({ path, bytes: bytesOf(path) }))));
  } catch (error) {
    notify('problem', `The zip could not be written: ${String(error)}`);
    return false;
  }
  markSaved(files.map(({ path }) => path));
  return true;
}

export async function copyFile(): Promise<void> {
  const { activeFile, work } = getState();
  const text = textOf(work.project, activeFile) ?? '';
  try {
    await navigator.clipboard.writeText(text);
    setState(({ saved }) => ({ saved: new Map(saved).set(activeFile, text) }));
    notify('done', `Copied ${activeFile}.`);
  } catch {
    notify('problem', 'The browser did not allow copying. Download the file instead.');
  }
}

function bytesOf(path: string): Uint8Array {
  const { text = '', encoding } = contentOf(getState().work, path) ?? {};
  return encoding ? encodeText(text, encoding) : new TextEncoder().encode(text);
}

function markSaved(paths: readonly string[]): void {
  const { saved, work } = getState();
  setState({ saved: new Map([...saved, ...paths.map((path) => [path, textOf(work.project, path) ?? ''] as const)]) });
}

function download(name: string, bytes: Uint8Array): void {
  const link = document.createElement('a');
  // With a text type, browsers add an extension of their own to names such as `web.template`.
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
