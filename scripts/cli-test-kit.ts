// Builds the real command for a test file, and runs it in folders of its own.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { buildCli } from './build-cli.ts';

export const hot = (body: string): string => `heat_template_version: 2018-08-31\n${body}`;
export const net = (key: string): string =>
  hot(`resources:\n  net:  # front\n    type: OS::Neutron::Net\n    properties:\n      ${key}: café\n`);
export const parent = (type: string): string => hot(`resources:\n  part: {type: "${type}"}\n`);
export const CYCLE = hot(
  'resources:\n  a: {type: OS::Heat::None, depends_on: b}\n  b: {type: OS::Heat::None, depends_on: a}\n',
);

/** Call it at the top of a test file. */
export async function builtCommand() {
  const root = fs.mkdtempSync(join(tmpdir(), 'hotplate-cli-'));
  const command = await buildCli(join(root, 'build'));
  afterAll(() => fs.rmSync(root, { recursive: true }));

  /** A folder of files, and a way to run the real command in it. */
  function folderOf(files: Record<string, string | Uint8Array>) {
    const cwd = fs.mkdtempSync(join(root, 'case-'));
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(join(cwd, name)), { recursive: true });
      fs.writeFileSync(join(cwd, name), content);
    }
    const run = (line: string, input = '', env = {}) => {
      const { status, stdout, stderr } = spawnSync(process.execPath, [command, ...line.split(' ')], {
        cwd,
        input,
        env,
      });
      return { status, bytes: stdout, out: String(stdout), err: String(stderr) };
    };
    return { run, at: (name: string) => join(cwd, name) };
  }
  return { root, command, folderOf };
}
