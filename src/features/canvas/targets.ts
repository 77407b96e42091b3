import { create } from 'zustand';

const NO_TARGETS: ReadonlySet<string> = new Set();

/** The resources that what is being dragged could be dropped on. Each node watches only its own name. */
export const useTargets = create(() => ({ names: NO_TARGETS }));

export function showTargets(names: readonly string[]): void {
  const shown = useTargets.getState().names;
  if (shown.size !== names.length || names.some((name) => !shown.has(name)))
    useTargets.setState({ names: names.length > 0 ? new Set(names) : NO_TARGETS });
}

export const resourceOf = (element: Element | null): string | undefined =>
  element?.closest('[data-resource]')?.getAttribute('data-resource') ?? undefined;
