import { create } from 'zustand';
import type { Project } from '../core/index.ts';
import { getState, type State, useStore } from './state.ts';
import { textOf } from './work.ts';

/** Less text than this parses within a frame. */
const QUICK = 12_000;
/** More than this would be felt by someone who types on just as a pause ends. */
const SLOW = 60_000;
const PAUSE_MS = 600;

const sizeOf = (project: Project, file: string): number => textOf(project, file)?.length ?? 0;
export const isSlowToParse = (project: Project, file: string): boolean => sizeOf(project, file) > QUICK;

type FormAnalysis = { analysis: State['analysis']; until?: 'pause' | 'blur' };

/**
 * The analysis for panes that parse the text again on the page's own thread.
 * While a large file is being typed in it is held back, so that no keystroke waits for them.
 */
export const useFormAnalysis = create<FormAnalysis>(() => ({ analysis: getState().analysis }));

let timer: ReturnType<typeof setTimeout> | undefined;
let editing = false;

export function catchUp(): void {
  clearTimeout(timer);
  useFormAnalysis.setState({ analysis: getState().analysis, until: undefined });
}

/** The editor says when it has the focus. */
export function setEditing(focused: boolean): void {
  editing = focused;
  if (!focused && useFormAnalysis.getState().until) catchUp();
}

useStore.subscribe(({ analysis, work, activeFile }, previous) => {
  if (analysis === previous.analysis && work.project === previous.work.project) return;
  const size = sizeOf(work.project, activeFile);
  if (!editing || !analysis || !previous.analysis || size <= QUICK) return catchUp();
  clearTimeout(timer);
  if (size <= SLOW) timer = setTimeout(catchUp, PAUSE_MS);
  useFormAnalysis.setState({ until: size > SLOW ? 'blur' : 'pause' });
});
