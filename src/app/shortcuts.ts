import { exportFile } from '../store/exporting.ts';
import { askDependency, askRename, deleteSelection, selectedNodes } from '../store/gestures.ts';
import { redo, undo } from '../store/history.ts';
import { findNode } from '../store/navigation.ts';
import { getState } from '../store/state.ts';
import { takesText } from '../ui/keyboard.ts';

/** `canvas` keys work on the selection, so they hold back while another pane has the focus. */
type Shortcut = { keys: string[]; scope: 'anywhere' | 'outside-text' | 'canvas'; run(): void };

function withNode(run: (node: ReturnType<typeof selectedNodes>[number]) => void): () => void {
  return () => {
    const [node, ...others] = selectedNodes();
    if (node && !others.length) run(node);
  };
}

const SHORTCUTS: readonly Shortcut[] = [
  { keys: ['mod+s'], scope: 'anywhere', run: () => exportFile() },
  { keys: ['mod+z'], scope: 'outside-text', run: undo },
  { keys: ['mod+shift+z', 'mod+y'], scope: 'outside-text', run: redo },
  { keys: ['/', 'shift+/', 'mod+f'], scope: 'outside-text', run: findNode },
  { keys: ['delete', 'backspace'], scope: 'canvas', run: deleteSelection },
  { keys: ['f2'], scope: 'canvas', run: withNode(askRename) },
  { keys: ['d'], scope: 'canvas', run: withNode((node) => node.kind === 'resource' && askDependency(node.name)) },
];

export function handleShortcut(event: KeyboardEvent): void {
  const { target } = event;
  if (event.defaultPrevented || event.altKey || getState().dialog || !(target instanceof Element)) return;
  const mod = event.ctrlKey || event.metaKey;
  // On a layout with no Latin letters, a chord goes by the key's place.
  const key = mod && /^[^ -~]$/.test(event.key) ? event.code.replace('Key', '') : event.key;
  const pressed = `${mod ? 'mod+' : ''}${event.shiftKey ? 'shift+' : ''}${key.toLowerCase()}`;
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(pressed));
  if (!shortcut || (shortcut.scope !== 'anywhere' && takesText(target))) return;
  if (shortcut.scope === 'canvas' && target !== document.body && !target.closest('[data-canvas]')) return;
  event.preventDefault();
  shortcut.run();
}
