import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import type { StoreLocation } from '../platform/db/open';
import { adminAt, type Client, emptyStore, TEST_PASSWORD } from './test-server';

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

const LEADS = 'this node runs the periodic jobs';

type TestNode = Run & Client & { url: string; leads(): boolean };

/** Two processes that start at the same moment on an empty database. The first returned is the leader. */
export async function twoNodes(): Promise<{ nodes: TestNode[]; location: StoreLocation }> {
  const { location } = await newStore();
  async function start(): Promise<TestNode> {
    const run = runCommand(location, 'serve', '--admin-password', TEST_PASSWORD, '--log-level', 'info');
    const url = await run.ready;
    return { ...run, url, ...(await adminAt(url)), leads: () => run.output.stdout.includes(LEADS) };
  }
  const nodes = await Promise.all([start(), start()]);
  expect(nodes.filter((node) => node.leads())).toHaveLength(1);
  return { nodes: nodes[0].leads() ? nodes : nodes.toReversed(), location };
}
