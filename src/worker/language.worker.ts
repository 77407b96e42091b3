import { loadCatalog } from '../core/index.ts';
import { QUESTIONS, type Question } from './questions.ts';

self.onmessage = async ({ data: { name, project, file, offset } }: MessageEvent<Question>) => {
  await loadCatalog(project).catch(() => undefined);
  try {
    self.postMessage(QUESTIONS[name](project, file, offset));
  } catch (error) {
    reportError(error);
  }
};
