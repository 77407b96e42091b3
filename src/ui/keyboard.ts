/** The name of the key that shortcuts are held with. */
export const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

/** Whether keys sent to this target are text, and so no shortcut of the page. */
export function takesText(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest('input:not([type=checkbox]), textarea, .monaco-editor') !== null;
}
