import { loadCatalog, type Project } from '../core/index.ts';
import { answerTo, type Question } from './questions.ts';
import { USUAL_AWS_SERVICES } from './usual-types.ts';

/** A project is sent only when it changes, as the core remembers what it has worked out by the object. */
let project: Project = { entry: '', files: [] };

self.onmessage = async ({ data }: MessageEvent<{ question: Question; project?: Project }>) => {
  project = data.project ?? project;
  const types = data.question.filter((each) => typeof each === 'string');
  await loadCatalog(project, [...USUAL_AWS_SERVICES, ...types]).catch(() => undefined);
  try {
    self.postMessage(answerTo(project, data.question));
  } catch (error) {
    // A rejection in a worker raises no error event.
    reportError(error);
  }
};
