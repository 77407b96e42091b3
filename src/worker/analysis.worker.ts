import { analyze, loadCatalog, type Project } from '../core/index.ts';
import { warmUpProject } from './warm-up.ts';

self.onmessage = async ({ data: project }: MessageEvent<Project>) => {
  // Offline, a service that was never loaded only goes unchecked.
  await loadCatalog(project).catch(() => undefined);
  try {
    self.postMessage(analyze(project));
  } catch (error) {
    // A rejection in a worker raises no error event, which is what restarts it.
    reportError(error);
  }
};

analyze(warmUpProject());
