import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { ViteImageOptimizer } from 'vite-plugin-image-optimizer';
import { remixIcons } from './build/icons.ts';
import { precompress } from './build/precompress.ts';
import { installableApp } from './build/pwa.ts';

const here = (path: string): string => join(import.meta.dirname, path);
const server = `http://127.0.0.1:${process.env.HOMEPILE_API_PORT ?? 9998}`;

/** In the page rather than in a script, so that a new build changes only the files whose code changed. */
function buildStamp(): Plugin {
  const { version } = JSON.parse(readFileSync(here('package.json'), 'utf8'));
  const stamps = { version, 'build-time': new Date().toISOString() };
  return {
    name: 'build-stamp',
    transformIndexHtml: () =>
      Object.entries(stamps).map(([name, content]) => ({ tag: 'meta', attrs: { name, content }, injectTo: 'head' })),
  };
}

export default defineConfig({
  root: here('src/console'),
  // Relative, so that one build works under any sub-path.
  base: './',
  cacheDir: here('.cache/vite'),
  plugins: [
    remixIcons(here('src')),
    react(),
    buildStamp(),
    ViteImageOptimizer({ logStats: false }),
    installableApp(here('src/console/public/favicon.svg')),
    precompress(),
  ],
  server: {
    host: '127.0.0.1',
    port: 9999,
    strictPort: true,
    proxy: { '/api/': server, '/files/': server, '/app/': server, '/ocpp/': { target: server, ws: true } },
  },
  build: {
    outDir: here('dist/console'),
    emptyOutDir: true,
    assetsDir: 'static',
    reportCompressedSize: false,
    // What counts is what a page loads, which e2e/shell/budget.spec.ts measures.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      // One file for all that the entry needs, however many pages share it: small files compress badly.
      output: { codeSplitting: { groups: [{ name: 'start', tags: ['$initial'] }] } },
      checks: { bundlerTimings: false },
    },
  },
});
