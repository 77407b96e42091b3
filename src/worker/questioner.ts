import type { Project } from '../core/index.ts';
import type { Answer, Question } from './questions.ts';

let running: { worker: Worker; project?: Project; abort?(): void } | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Answers in a worker, one question at a time. Gives undefined for one that is no longer `wanted` by its turn, or is aborted. */
export function askWorker<Q extends Question>(
  project: Project,
  question: Q,
  wanted: () => boolean,
): Promise<Answer<Q> | undefined> {
  const answer = queue.then(() => (wanted() ? send(project, question) : undefined));
  queue = answer.catch(() => undefined);
  return answer;
}

/** Drops the question that is being answered. The next one starts a new worker. */
export function abortQuestion(): void {
  running?.worker.terminate();
  running?.abort?.();
  running = undefined;
}

function send<Q extends Question>(project: Project, question: Q): Promise<Answer<Q> | undefined> {
  running ??= {
    worker: new Worker(new URL('./question.worker.ts', import.meta.url), { type: 'module', name: 'questions' }),
  };
  const current = running;
  return new Promise((resolve, reject) => {
    current.abort = () => resolve(undefined);
    current.worker.onmessage = ({ data }) => resolve(data);
    current.worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message || 'the worker did not start'));
      abortQuestion();
    };
    current.worker.postMessage({ question, project: project === current.project ? undefined : project });
    current.project = project;
  });
}
