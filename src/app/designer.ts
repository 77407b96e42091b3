import { startAnalysis } from '../store/analysis.ts';
import { startArranging } from '../store/arrange.ts';

export { dropSources, openSources, openText } from '../store/opening.ts';
export { preload, Workspace } from './workspace.tsx';

// Loading this chunk starts the workers, so they are warm by the time that something is opened.
startAnalysis();
startArranging();
