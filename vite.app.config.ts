import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { precompress } from './build/precompress.ts';

const here = (path: string): string => join(import.meta.dirname, path);

/** The owners' app. It is served at /app/, and reaches the API by a relative address. */
export default defineConfig({
  root: here('src/owner-app'),
  base: './',
  cacheDir: here('.cache/vite-app'),
  plugins: [react(), precompress()],
  build: { outDir: here('dist/app'), emptyOutDir: true, assetsDir: 'static', reportCompressedSize: false },
});
