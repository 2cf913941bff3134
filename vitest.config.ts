import { defineConfig } from 'vitest/config';

/** `npm test` leaves these out of its second run, on PostgreSQL: they use SQLite or no store. */
const SAME_ON_EITHER_STORE = [
  'src/server/demo',
  'src/server/features/imports/sheets',
  'src/server/testing/releases/{comparisons,interface}.test.ts',
];

export default defineConfig({
  cacheDir: '.cache/vitest',
  test: {
    projects: [
      // Loading the server anew for each file took longer than its tests. They share nothing but the code.
      {
        extends: true,
        test: {
          name: 'server',
          include: ['src/**/*.test.ts'],
          exclude: ['src/console', ...(process.env.SECOND_STORE ? SAME_ON_EITHER_STORE : [])],
          isolate: false,
          setupFiles: ['src/server/testing/test-setup.ts'],
        },
      },
      { extends: true, test: { name: 'other', include: ['src/console/**/*.test.{ts,tsx}', 'scripts/**/*.test.mjs'] } },
    ],
    // The default leaves one core idle, which is half of a two-core machine.
    maxWorkers: '100%',
    // Generous, because they only bound a hang: no test here measures speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    // Far from China, so that no result can lean on the machine's zone.
    env: { TZ: 'America/Denver' },
  },
});
