import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { JSONReport } from '@playwright/test/reporter';
import type { Suite } from '../suite.ts';

/** The browser tests that need the cases or the oracle. */
export const run: Suite = async () => {
  const folder = mkdtempSync(join(tmpdir(), 'hotplate-browser-'));
  const results = join(folder, 'results.json');
  try {
    const { status } = spawnSync('npm run --silent browser -- --project=conformance --reporter=list,json', {
      shell: true,
      stdio: 'inherit',
      env: { ...process.env, PLAYWRIGHT_JSON_OUTPUT_NAME: results },
    });
    if (status !== 0)
      return { compared: 0, disagreements: [{ subject: 'Playwright', problem: 'failed, as shown above' }] };
    const { stats }: JSONReport = JSON.parse(readFileSync(results, 'utf8'));
    return { compared: stats.expected, disagreements: [] };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
};
