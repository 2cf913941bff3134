import { Worker, type WorkerOptions } from 'node:worker_threads';

/** Each thread's source file, by the name that vite.server.config.ts builds it under. */
const SOURCES = {
  'backup-thread': 'backup/thread.ts',
  'import-worker': '../features/imports/reading/worker.ts',
  'pricing-thread': '../features/orders/pricing/thread.ts',
  'sqlite-reader-thread': 'db/sqlite-reader-thread.ts',
};

/** The build puts a thread's script beside the other chunks. Run from source, it has to load TypeScript itself. */
export function startThread(name: keyof typeof SOURCES, options: WorkerOptions): Worker {
  const here = import.meta.url;
  if (!here.endsWith('.ts')) return new Worker(new URL(`${name}.js`, here), options);
  const source = JSON.stringify(new URL(SOURCES[name], here).href);
  const loader = `import('tsx/esm/api').then(({ tsImport }) => tsImport(${source}, ${source}))`;
  return new Worker(loader, { ...options, eval: true, execArgv: [] });
}
