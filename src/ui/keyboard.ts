/** The name of the key that shortcuts are held with. */
export const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

/** Whether keys sent to this target are text, and so no shortcut of the page. */
export function takesText(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest('input:not([type=checkbox]), textarea, .monaco-editor') !== null;
}

const KEY_NAMES = new Map([
  ['mod', MOD],
  ['shift', '⇧'],
  ['delete', 'Del'],
]);

/** `mod+shift+z` as it is printed on the keys. */
export function spellKeys(chord: string): string {
  return chord
    .split('+')
    .map((key) => KEY_NAMES.get(key) ?? key.charAt(0).toUpperCase() + key.slice(1))
    .join(' ');
}
