import { create } from 'zustand';
import {
  type Diagnostic,
  type Explanation,
  explainEngineError,
  type Project,
  planSilence,
  type Suspect,
} from '../core/index.ts';
import { resourceId } from '../layout/picture.ts';
import { review } from './editing.ts';
import { openStack, revealText } from './navigation.ts';
import { getState, setState } from './state.ts';

type EngineErrorState = {
  asking: boolean;
  /** With the project and the opening of it that its places refer to. */
  answer?: { text: string; explanation: Explanation; project: Project; session: number };
};

export const useEngineError = create<EngineErrorState>(() => ({ asking: false }));

/** Opens the box for an error to be pasted into. */
export function showEngineError(): void {
  useEngineError.setState({ asking: true });
}

export function explainError(text: string): void {
  const { work, session } = getState();
  const explanation = explainEngineError(work.project, text);
  useEngineError.setState({ asking: false, answer: { text, explanation, project: work.project, session } });
  const causes = explanation.suspects.filter(({ role }) => role === 'cause');
  if (causes[0]) revealSuspect(causes[0], causes);
}

export function revealSuspect(suspect: Suspect, together: readonly Suspect[] = [suspect]): void {
  openStack(suspect.stack);
  const ids = together.flatMap(({ stack, resource }) =>
    stack === suspect.stack && resource !== undefined ? resourceId(resource) : [],
  );
  if (ids.length > 0) setState({ selection: ids, canvasFocus: { ids } });
  revealText(suspect);
}

export function reviewSilence({ key, rule }: Diagnostic): void {
  const detail =
    'This keeps the finding out of the list, here and on the command line. The stack itself does not change.';
  review({ title: `Silence ${rule} here`, detail, action: 'Silence', label: 'silencing' }, (project) =>
    planSilence(project, key),
  );
}
