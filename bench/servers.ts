import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { StoreLocation } from '../src/server/platform/db/open';
import { adminAt, type Client } from '../src/server/testing/test-server';

export interface Running {
  url: string;
  residentMb(): number;
  stop(): Promise<void>;
}

async function launch(args: string[], env: Record<string, string> = {}): Promise<Running> {
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const kill = (): boolean => child.kill('SIGKILL');
  process.on('exit', kill);
  const ended = once(child, 'exit').finally(() => process.off('exit', kill));
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', (chunk) => {
      const address = /Console +(\S+)\//.exec(chunk)?.[1];
      if (address) resolve(address);
      else if (String(chunk).startsWith('{')) process.stderr.write(chunk);
    });
    ended.then(() => reject(new Error('A server did not start')));
  });
  return {
    url,
    residentMb: () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024,
    async stop() {
      child.kill();
      await ended;
    },
  };
}

export function startBare(): Promise<Running> {
  return launch(['--import', 'tsx', join(import.meta.dirname, 'bare-server.ts')]);
}

export type Product = Running & Client;

/** The built product, with its default settings. PROFILE names a folder for its CPU profiles. */
export async function startProduct({ dataDir, databaseUrl = '' }: StoreLocation): Promise<Product> {
  const profiling = process.env.PROFILE ? ['--cpu-prof', `--cpu-prof-dir=${process.env.PROFILE}`] : [];
  const running = await launch([...profiling, join(import.meta.dirname, '../dist/server/cli.js'), 'serve'], {
    PORT: '0',
    DATA_DIR: dataDir,
    DATABASE_URL: databaseUrl,
  });
  return { ...running, ...(await adminAt(running.url)) };
}
