// Writes build/library: the core as one ES module with no dependencies, and its type declarations.
import { execFileSync } from 'node:child_process';
import { build } from 'esbuild';

await build({
  entryPoints: ['src/core/index.ts'],
  outdir: 'build/library',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'browser',
  target: 'es2023',
  // A library's UMD build hides its imports from a bundler.
  mainFields: ['module', 'main'],
  logLevel: 'warning',
});
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'scripts/tsconfig.library.json'], {
  stdio: 'inherit',
});
