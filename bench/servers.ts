import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { StoreLocation } from '../src/server/platform/db/open';
import type { Address, Protocol } from '../src/server/testing/light-piles/pile';
import { adminAt, type Client } from '../src/server/testing/test-server';

export interface Running extends Address {
  residentMb(): number;
  /** The most that it has had resident. Only Linux keeps that, so elsewhere this is what it has now. */
  peakMb(): number;
  signal(name: 'SIGSTOP' | 'SIGCONT'): void;
  stop(): Promise<void>;
}

const URL_LINE = /Console +(\S+)\//;
const YKC_LINE = /YKC +port (\d+)\n/;

/** Resolves once the process has printed `lastLine`. */
async function launch(args: string[], lastLine: RegExp, env: Record<string, string> = {}): Promise<Running> {
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const kill = (): boolean => child.kill('SIGKILL');
  process.on('exit', kill);
  const ended = once(child, 'exit').finally(() => process.off('exit', kill));
  const greeting = await new Promise<string>((resolve, reject) => {
    let printed = '';
    child.stdout.on('data', (chunk) => {
      if (String(chunk).startsWith('{')) process.stderr.write(chunk);
      if (!lastLine.test(printed)) printed += chunk;
      if (lastLine.test(printed)) resolve(printed);
    });
    ended.then(() => reject(new Error('A server did not start')));
  });
  const residentMb = (): number => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024;
  return {
    url: URL_LINE.exec(greeting)?.[1] ?? '',
    ykcPort: Number(YKC_LINE.exec(greeting)?.[1]),
    residentMb,
    peakMb() {
      const status = `/proc/${child.pid}/status`;
      const peakKb = existsSync(status) && /VmHWM:\s+(\d+)/.exec(readFileSync(status, 'utf8'))?.[1];
      return peakKb ? Number(peakKb) / 1024 : residentMb();
    },
    signal: (name) => void child.kill(name),
    async stop() {
      child.kill();
      await ended;
    },
  };
}

export function startBare(protocol: Protocol): Promise<Running> {
  const [file, lastLine] = protocol === 'ykc' ? ['bare-ykc-server.ts', YKC_LINE] : ['bare-server.ts', URL_LINE];
  return launch(['--import', 'tsx', join(import.meta.dirname, file)], lastLine);
}

export type Product = Running & Client;

/** The built product, with its default settings and YKC on. PROFILE names a folder for its CPU profiles. */
export async function startProduct({ dataDir, databaseUrl = '' }: StoreLocation): Promise<Product> {
  const profiling = process.env.PROFILE ? ['--cpu-prof', `--cpu-prof-dir=${process.env.PROFILE}`] : [];
  const running = await launch([...profiling, join(import.meta.dirname, '../dist/server/cli.js'), 'serve'], YKC_LINE, {
    PORT: '0',
    YKC_PORT: '0',
    DATA_DIR: dataDir,
    DATABASE_URL: databaseUrl,
  });
  return { ...running, ...(await adminAt(running.url)) };
}
