import { analyze, type Project } from '../core/index.ts';

self.onmessage = (event: MessageEvent<Project>) => self.postMessage(analyze(event.data));
