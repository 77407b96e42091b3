import ELK, { type ELK as Engine } from 'elkjs/lib/elk-api.js';
import ElkWorker from 'elkjs/lib/elk-worker.min.js?worker';
import type { Arrangement, Size } from '../layout/geometry.ts';
import { layOutInGroups } from '../layout/grouped.ts';
import { GROUPED } from '../layout/groups.ts';
import { layOut } from '../layout/layered.ts';
import type { Picture } from '../layout/picture.ts';

type Running = { engine: Engine; worker: Worker; crash: Promise<never> };

let running: Running | undefined;

/** Starts the layout worker ahead of need. It is apart from the analysis, so a long layout never delays a report. */
export function warmLayout(): Running {
  if (running) return running;
  const worker = new ElkWorker({ name: 'layout' });
  const crash = new Promise<never>((_, reject) => {
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      worker.terminate();
      running = undefined;
      reject(new Error(event.message));
    });
  });
  // A crash while idle has nobody to tell; the next request starts a new worker.
  crash.catch(() => undefined);
  running = { engine: new ELK({ workerFactory: () => worker }), worker, crash };
  return running;
}

export async function requestLayout(
  picture: Picture,
  viewport: Size,
  direction?: Arrangement['direction'],
): Promise<Arrangement> {
  // This takes less time than sending the picture to a worker would.
  if (picture.nodes.length > GROUPED) return layOutInGroups(picture, viewport, direction);
  const { engine, crash } = warmLayout();
  return Promise.race([layOut(picture, viewport, (graph) => engine.layout(graph), direction), crash]);
}
