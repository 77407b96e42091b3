import type { Question } from './questions.ts';

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Answers in a worker, one question at a time. One that is no longer `wanted` by its turn, or that fails, gives undefined. */
export function askWorker(question: Question, wanted: () => boolean): Promise<unknown> {
  queue = queue.then(() => (wanted() ? send(question) : undefined));
  return queue;
}

function send(question: Question): Promise<unknown> {
  worker ??= new Worker(new URL('./language.worker.ts', import.meta.url), { type: 'module', name: 'language' });
  const running = worker;
  return new Promise((resolve) => {
    running.onmessage = ({ data }) => resolve(data);
    running.onerror = (event) => {
      event.preventDefault();
      running.terminate();
      worker = undefined;
      resolve(undefined);
    };
    running.postMessage(question);
  });
}
