import type { Project, Report } from '../core/index.ts';

const ATTEMPTS = 3;
const QUICK_MS = 4;
/** A worker that runs out of memory or spins sends no event, so silence for this long counts as a crash. */
const SILENCE_MS = 60_000;

type Listener = { report(project: Project, report: Report): void; failure(reason: string): void };

/** Analyses projects in a worker: one request in flight, and only the newest one waiting. */
export class Analyzer {
  private worker: Worker | undefined;
  private running: Project | undefined;
  private waiting: Project | undefined;
  private crashes = 0;
  private late: ReturnType<typeof setTimeout> | undefined;
  private watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly listener: Listener) {
    this.worker = this.start();
  }

  request(project: Project): void {
    this.waiting = project;
    this.next();
  }

  /** Drops all work. The next request starts a new worker. */
  cancel(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.waiting = undefined;
    this.finish();
  }

  private next(): void {
    if (this.running || !this.waiting) return;
    this.running = this.waiting;
    this.waiting = undefined;
    this.worker ??= this.start();
    this.worker.postMessage(this.running);
    this.watchdog = setTimeout(() => this.crashed('it took too long'), SILENCE_MS);
  }

  private finish(): Project | undefined {
    const project = this.running;
    this.running = undefined;
    clearTimeout(this.watchdog);
    return project;
  }

  private start(): Worker {
    const worker = new Worker(new URL('./analysis.worker.ts', import.meta.url), { type: 'module', name: 'analysis' });
    worker.onmessage = (event: MessageEvent<Report>) => {
      const began = performance.now();
      const project = this.finish();
      this.crashes = 0;
      this.next();
      // Reading a large report and drawing it are each work enough for one task.
      const report = event.data;
      clearTimeout(this.late);
      if (!project) return;
      if (performance.now() - began < QUICK_MS) this.listener.report(project, report);
      else this.late = setTimeout(() => this.listener.report(project, report));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.crashed(event.message || 'the worker did not start');
    };
    worker.onmessageerror = () => this.crashed('its answer could not be read');
    return worker;
  }

  private crashed(reason: string): void {
    this.worker?.terminate();
    this.worker = undefined;
    const project = this.finish();
    if (!project) return;
    this.crashes += 1;
    if (this.crashes < ATTEMPTS) {
      this.waiting ??= project;
    } else {
      this.crashes = 0;
      this.listener.failure(reason);
    }
    this.next();
  }
}
