import { defineConfig } from 'vite';

/** Bundles our server code, readable and unminified. Its dependencies stay in node_modules. */
export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    outDir: 'dist/server',
    target: 'node20',
    sourcemap: true,
    // Flat, so that every chunk finds the console and package.json at the same relative place.
    rolldownOptions: {
      input: {
        cli: 'src/cli.ts',
        'backup-thread': 'src/server/platform/backup/thread.ts',
        'import-worker': 'src/server/features/imports/reading/worker.ts',
        'pricing-thread': 'src/server/features/orders/pricing/thread.ts',
        'sqlite-reader-thread': 'src/server/platform/db/sqlite-reader-thread.ts',
      },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
