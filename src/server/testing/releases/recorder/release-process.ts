import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';

/** A built release, and the environment that points it at one store. */
export interface Release {
  cli: string;
  env: Record<string, string>;
}

export interface Serving {
  url: string;
  ykcPort: string | undefined;
}

const COMMAND_TIMEOUT_MS = 60_000;

export async function runRelease({ cli, env }: Release, ...args: string[]): Promise<void> {
  await promisify(execFile)(process.execPath, [cli, ...args], { env, timeout: COMMAND_TIMEOUT_MS });
}

/** Serves on a free loopback port while `work` runs. With `atMs`, the server's date stands still there. */
export async function whileServing<Result>(
  { cli, env, atMs }: Release & { atMs?: number },
  work: (serving: Serving) => Promise<Result>,
): Promise<Result> {
  const stopClock = `import { mock } from 'node:test'; mock.timers.enable({ apis: ['Date'], now: ${atMs} });`;
  const preload = atMs ? ['--no-warnings', '--import', `data:text/javascript,${encodeURIComponent(stopClock)}`] : [];
  const child = spawn(process.execPath, [...preload, cli, 'serve', '--port', '0'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'close');
  try {
    const greeting = await new Promise<string>((resolve, reject) => {
      let output = '';
      child.stdout.on('data', (chunk) => {
        output += chunk;
        if (/^ +Data /m.test(output)) resolve(output);
      });
      ended.then(() => reject(new Error(`The release did not start: ${output}`)), reject);
    });
    const url = /Console +(\S+)\//.exec(greeting)?.[1] ?? '';
    return await work({ url, ykcPort: /YKC +port (\d+)/.exec(greeting)?.[1] });
  } finally {
    child.kill('SIGTERM');
    await ended;
  }
}
