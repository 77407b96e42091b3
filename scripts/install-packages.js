// Installs the locked packages when they are missing or the lockfile has moved on. It runs before any package exists.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {});

const installed = packagesIn('node_modules/.package-lock.json');
const missing = Object.entries(packagesIn('package-lock.json')).some(
  ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
);

if (missing) {
  console.log('Installing packages with npm ci…');
  const flags = [
    // The build tools are development packages, which NODE_ENV=production would leave out.
    '--include=dev',
    // No package needs its install script, and our own would start a second build.
    '--ignore-scripts',
    // `npm install --global` of a git URL, which pre-commit runs, hands its settings down to this build.
    '--global=false --location=project',
    '--no-audit --no-fund',
  ];
  process.exitCode = spawnSync(`npm ci ${flags.join(' ')}`, { shell: true, stdio: 'inherit' }).status ?? 1;
}
