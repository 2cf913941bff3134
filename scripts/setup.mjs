import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint, installState } from './freshness.mjs';
import { npm, ROOT, run, step, tool } from './shell.mjs';

const SHARED_SOURCES = ['src', 'package.json', 'package-lock.json', 'tsconfig.json'];

const SERVER_ONLY = ['src/server', 'src/simulator', 'src/wire', 'src/cli.ts'];

const PARTS = {
  server: { config: 'vite.server.config.ts', sources: [], skipped: ['src/console', 'src/owner-app'] },
  console: {
    config: 'vite.config.ts',
    sources: ['build'],
    skipped: [...SERVER_ONLY, 'src/owner-app'],
  },
  app: { config: 'vite.app.config.ts', sources: ['build'], skipped: [...SERVER_ONLY, 'src/console'] },
};

export const ALL_PARTS = Object.keys(PARTS);

/** Installs the libraries, if they are not those of the lockfile. SQLite is left to `prepareSqlite`. */
export async function install() {
  const state = installState(ROOT);
  if (state === 'current' || state === 'linked') return;
  // Unlike `npm ci`, an update keeps the SQLite that was compiled before.
  const command = state === 'missing' ? ['ci'] : ['install', '--no-save'];
  // The build tools are needed whatever NODE_ENV says, and whatever flags an outer npm command was given.
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--no-dry-run', '--no-global'];
  await step('Installing libraries', [...npm(), ...command, ...flags], { note: 'about a minute' });
}

async function prepareSqlite() {
  if (installState(ROOT) === 'linked') return;
  // Trying it also catches one that was built for another version of Node.
  const trial = await run([process.execPath, '-e', "require('better-sqlite3')(':memory:')"], { quiet: true });
  if (trial.code === 0) return;
  await step('Preparing SQLite', [...npm(), 'rebuild', 'better-sqlite3'], {
    env: { JOBS: 'max' },
    note: 'where no ready-made one can be downloaded it is compiled, once, which takes 2-3 minutes',
    advice: 'Compiling it takes Python 3, make and a C++ compiler (on Debian: apt-get install python3 make g++).',
  });
}

/** Builds those parts whose sources have changed since they were last built. */
export async function build(parts, { force = false } = {}) {
  for (const part of parts) {
    const { config, sources, skipped } = PARTS[part];
    const settings = Object.entries(process.env).filter(([name]) => part === 'console' && name.startsWith('VITE_'));
    const digest = fingerprint(ROOT, [config, ...SHARED_SOURCES, ...sources], skipped) + settings.sort().join(' ');
    const stamp = join(ROOT, 'dist', `${part}.stamp`);
    const isBuilt = existsSync(stamp) && existsSync(join(ROOT, 'dist', part));
    if (!force && isBuilt && readFileSync(stamp, 'utf8') === digest) continue;

    rmSync(stamp, { force: true });
    await step(`Building the ${part}`, [...tool('vite'), 'build', '--config', config], {
      env: { NODE_ENV: 'production' },
    });
    writeFileSync(stamp, digest);
  }
}

/** Does whatever is still needed before the server can run. */
export async function setUp(parts) {
  await install();
  // Building needs no SQLite, so it can go on while that compiles. Neither is abandoned if the other fails.
  const results = await Promise.allSettled([prepareSqlite(), build(parts)]);
  const failure = results.find(({ status }) => status === 'rejected');
  if (failure) throw failure.reason;
}
