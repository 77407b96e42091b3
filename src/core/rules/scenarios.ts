import type { Project } from '../project/project.ts';
import { exampleProject } from './example-project.ts';

/** A small project and what it must draw: each error and warning, as `rule` or `rule: first fix`. */
export type Scenario = { title: string; expected: string[]; project: Project };

/**
 * Reads a file of fixtures/. A scenario is `=== title`, then `expect quiet` or `expect rule: fix, …`,
 * then each of its files after `--- path`.
 */
export function readScenarios(text: string): Scenario[] {
  return text
    .split(/^=== /m)
    .slice(1)
    .map((block) => {
      const [head = '', ...parts] = block.split(/^--- (.+)\n/m);
      const [title = '', expectation = ''] = head.split('\n');
      const files = parts.flatMap((path, at) =>
        at % 2 === 0 ? [[path, (parts[at + 1] ?? '').replace(/\n\n$/, '\n')]] : [],
      );
      const expected = expectation
        .replace('expect ', '')
        .split(', ')
        .filter((entry) => entry !== 'quiet');
      return { title, expected, project: exampleProject(Object.fromEntries(files)) };
    });
}
