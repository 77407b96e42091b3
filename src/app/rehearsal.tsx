import { Tooltip } from 'radix-ui';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { analyze } from '../core/index.ts';
import { layOut } from '../layout/lay-out.ts';
import { pictureOf } from '../layout/picture.ts';
import { getState, setState } from '../store/state.ts';
import { warmUpProject } from '../worker/warm-up.ts';
import { Workspace } from './workspace.tsx';

const pause = () => new Promise((resume) => setTimeout(resume, 10));
const nothing = (): void => {};

/**
 * A first graph takes twice as long as any later one, as its code is compiled and its fonts are loaded on the way.
 * So while the start screen waits, a sample is drawn out of sight and thrown away. It stops once something is opened.
 */
export async function rehearse(): Promise<void> {
  await Promise.all([document.fonts.load('600 13px "Inter Variable"'), pause()]);
  if (getState().session) return;
  const [stack] = analyze(warmUpProject()).stacks;
  await pause();
  if (getState().session || !stack) return;
  layOut(pictureOf(stack, getState().view), getState().canvasSize);
  await pause();
  const before = getState();
  if (before.session || before.dialog) return;

  // All within one task, so that neither the user nor the rest of the page ever sees it.
  const stage = document.body.appendChild(Object.assign(document.createElement('div'), { className: 'rehearsal' }));
  const root = createRoot(stage);
  try {
    setState({ stacks: new Map([[stack.id, stack]]) });
    flushSync(() =>
      root.render(
        <Tooltip.Provider>
          <Workspace onOpenFiles={nothing} onOpenFolder={nothing} />
        </Tooltip.Provider>,
      ),
    );
    flushSync(nothing);
    stage.getBoundingClientRect();
  } finally {
    root.unmount();
    stage.remove();
    setState({ ...before, canvasSize: getState().canvasSize });
  }
}
