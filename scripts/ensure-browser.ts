import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { launchOptions } from '../e2e/browser.ts';

const succeeds = (command: string): boolean => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

/** A system package needs root; anyone else gets Playwright's own build, in their cache folder. */
function install(): boolean {
  console.log('The browser tests need Chromium. Installing it…');
  const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  const apt =
    'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium';
  return (canUseApt && succeeds(apt)) || succeeds('npx playwright install chromium');
}

const chosen = launchOptions.executablePath;
if (chosen && !existsSync(chosen)) {
  console.error(`CHROMIUM_PATH is ${chosen}, which does not exist.`);
  process.exit(1);
}
if (!chosen && !existsSync(chromium.executablePath()) && !install()) {
  console.error('Could not install Chromium. Put Chromium or Chrome on PATH, or set CHROMIUM_PATH to its executable.');
  process.exit(1);
}
