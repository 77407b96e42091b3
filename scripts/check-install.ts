// Installs the package outside the checkout, from `npm pack` and from a git URL, and uses it as its users would.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const TEMPLATE = 'Resources:\n  Queue: {Type: AWS::SQS::Queue, Properties: {DelaySecnods: 1}}\n';

const PROGRAM = `import { analyze, loadCatalog, type Project } from 'hotplate';
const project: Project = { files: [{ path: 'main.yaml', text: ${JSON.stringify(TEMPLATE)} }], entry: 'main.yaml' };
await loadCatalog(project);
const rules: string[] = analyze(project).diagnostics.map(({ rule }) => rule);
// @ts-expect-error If the types were missing, this would pass.
analyze(project).noSuchField;
console.log(rules.join());
`;

const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

async function useInstalled(folder: string, source: string): Promise<void> {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{"type": "module", "private": true}');
  writeFileSync(join(folder, 'main.yaml'), TEMPLATE);
  writeFileSync(join(folder, 'use.ts'), PROGRAM);
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', source);
  const command = join(folder, 'node_modules/.bin/hotplate');

  const checked = spawnSync(command, ['check', 'main.yaml'], { cwd: folder, encoding: 'utf8' });
  assert.equal(checked.status, 1, checked.stderr);
  assert.match(checked.stdout, /Did you mean "DelaySeconds"/);

  run(folder, resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--target', 'es2023', 'use.ts');
  assert.equal(run(folder, process.execPath, 'use.js').trim(), 'unknown-property');

  const server = spawn(command, ['serve', '--port', '0'], { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [line] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
    const url = /http:\S+/.exec(String(line))?.[0] ?? '';
    const script = /src="\.\/(assets\/[^"]+)"/.exec(await (await fetch(url)).text())?.[1] ?? 'no script';
    for (const path of [script, 'THIRD-PARTY-NOTICES.txt'])
      assert.equal((await fetch(new URL(path, url))).status, 200, path);
  } finally {
    server.kill();
  }
}

const root = mkdtempSync(join(tmpdir(), 'hotplate-install-'));
try {
  run('.', 'npm', 'pack', '--silent', '--pack-destination', root);
  await useInstalled(join(root, 'packed'), join(root, readdirSync(root)[0] ?? ''));
  console.log('Installed from npm pack: check, serve and the library work.');
  const url = `git+${pathToFileURL('.').href}#${run('.', 'git', 'rev-parse', 'HEAD').trim()}`;
  await useInstalled(join(root, 'cloned'), url);
  console.log('Installed from a git URL: check, serve and the library work.');
  run(root, 'npm', 'install', '--global', '--install-links', '--prefix', join(root, 'global'), url);
  assert.match(run(root, join(root, 'global/bin/hotplate'), 'explain'), /dependency-cycle/);
  console.log('Installed globally from a git URL, as pre-commit does: the command works.');
} finally {
  rmSync(root, { recursive: true, force: true });
}
