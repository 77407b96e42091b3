import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative URLs let the site be served from any folder.
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
  build: {
    // The design tokens use light-dark(), which these are the first to support.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    // The editor is large by nature and loads after the start screen; a browser test holds the first load's budget.
    chunkSizeWarningLimit: 4000,
    reportCompressedSize: false,
    // React's "use client" and "use no memo" in dependencies mean nothing to a static site.
    rolldownOptions: { onLog: (level, log, report) => log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log) },
  },
});
