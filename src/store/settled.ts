import { create } from 'zustand';
import type { Project } from '../core/index.ts';
import { getState, type State, useStore } from './state.ts';
import { textOf } from './work.ts';

/** Less text than this parses within a frame. */
const QUICK = 12_000;
const PAUSE_MS = 1500;

export const isSlowToParse = (project: Project, file: string): boolean => (textOf(project, file)?.length ?? 0) > QUICK;

/**
 * The analysis for panes that parse the text again on the page's own thread.
 * While a large file is being typed in, it waits for a pause, so that no keystroke waits for them.
 */
export const useSettled = create<{ analysis: State['analysis'] }>(() => ({ analysis: getState().analysis }));

let timer: ReturnType<typeof setTimeout> | undefined;

export function catchUp(): void {
  clearTimeout(timer);
  timer = undefined;
  useSettled.setState({ analysis: getState().analysis });
}

/** Whether the settled analysis is being held back for typing. */
export const isHeld = (): boolean => timer !== undefined;

useStore.subscribe((state, previous) => {
  const { analysis, work, undo, activeFile } = state;
  if (analysis === previous.analysis && work.project === previous.work.project) return;
  if (analysis && previous.analysis && isSlowToParse(work.project, activeFile) && undo.at(-1)?.label === 'typing') {
    clearTimeout(timer);
    timer = setTimeout(catchUp, PAUSE_MS);
  } else {
    catchUp();
  }
});
