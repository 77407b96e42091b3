import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import type { Plugin } from 'vite';
import { thirdPartyNotices } from './notices.ts';

/** Monaco and React Flow write style attributes and elements. No script, and no request, may come from elsewhere. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** The policy is in the page, so that it holds on any static host. Vite's own server needs inline scripts. */
export function contentSecurityPolicy(): Plugin {
  return {
    name: 'content-security-policy',
    apply: 'build',
    transformIndexHtml: () => [
      { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
    ],
  };
}

/** Writes the service worker with the list of this build's files, and the licence notices beside it. */
export function serviceWorker(): Plugin {
  return {
    name: 'service-worker',
    apply: 'build',
    enforce: 'post',
    generateBundle(_options, bundle) {
      const built = Object.keys(bundle).filter((name) => name !== 'index.html' && !name.startsWith('assets/aws/'));
      const files = ['./', ...readdirSync('public'), ...built].sort();
      // Built files have a hash in their names. The page and the public files do not, so their content counts.
      const hash = createHash('sha256').update(files.join()).update(POLICY);
      for (const path of ['index.html', ...readdirSync('public').map((name) => `public/${name}`)])
        hash.update(readFileSync(path));
      const cache = hash.digest('hex').slice(0, 16);
      const { code } = transformSync(readFileSync('src/app/service-worker.ts', 'utf8'), {
        loader: 'ts',
        format: 'iife',
        define: { SITE: JSON.stringify({ cache, files }) },
      });
      this.emitFile({ type: 'asset', fileName: 'service-worker.js', source: code });
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source: thirdPartyNotices() });
    },
  };
}
