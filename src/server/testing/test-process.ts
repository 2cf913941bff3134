import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import type { StoreLocation } from '../platform/db/open';
import { emptyStore } from './test-server';

interface Output {
  stdout: string;
  stderr: string;
}

export interface Run {
  child: ChildProcess;
  output: Output;
  /** The address of a server, once it listens. */
  ready: Promise<string>;
  ended: Promise<Output & { code: number | null }>;
}

/** Runs the built `homepile` command as a process of its own, which ends with the test. */
export function runCommand({ dataDir, databaseUrl = '' }: StoreLocation, ...args: string[]): Run {
  const env = { PORT: '0', DATA_DIR: dataDir, DATABASE_URL: databaseUrl };
  const child = spawn(process.execPath, ['dist/server/cli.js', ...args], { env });
  const output = { stdout: '', stderr: '' };
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  const ready = new Promise<string>((resolve) => {
    child.stdout.on('data', (chunk) => {
      output.stdout += chunk;
      const url = /Console +(\S+)\//.exec(output.stdout)?.[1];
      if (url) resolve(url);
    });
  });
  return { child, output, ready, ended };
}

/** An empty store that is removed when the test ends. With '' it is SQLite, whatever TEST_DATABASE_URL says. */
export async function newStore(serverUrl?: string): ReturnType<typeof emptyStore> {
  const store = await emptyStore(serverUrl);
  onTestFinished(store.remove);
  return store;
}

/** Matches the end of a command that was refused with a reason and no stack. */
export function oneLine(pattern: string): object {
  return { code: 1, stderr: expect.stringMatching(new RegExp(`^[^\n]*${pattern}[^\n]*\n$`)) };
}
