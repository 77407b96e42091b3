/** Opens the browser's file chooser. Resolves to nothing when the user cancels. */
export function chooseFiles(what: 'file' | 'files' | 'folder'): Promise<File[]> {
  const input = document.createElement('input');
  input.type = 'file';
  input.multiple = what !== 'file';
  input.webkitdirectory = what === 'folder';
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => resolve([]);
    input.click();
  });
}
