// `npm test` runs every suite. `npm run test:unit -- <arguments>` and `test:browser` hand theirs to one runner.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { ensureChromium } from './chromium.mjs';
import { ALL_PARTS, setUp } from './setup.mjs';
import { main, readJson, run, SetupError, say, tool } from './shell.mjs';

/** Enough for the message and the test's own line. */
const CAUSE_LINES = 4;

const vitest = (title, env, paths = []) => ({
  title,
  start: (report, args) =>
    run(
      [
        ...tool('vitest'),
        'run',
        '--reporter=default',
        '--reporter=json',
        `--outputFile.json=${report}`,
        ...paths,
        ...args,
      ],
      { env: { NODE_ENV: 'test', ...env } },
    ),
  count: (report) => ({
    passed: report.numPassedTests,
    failed: report.numFailedTests,
    skipped: report.numPendingTests + report.numTodoTests,
  }),
  failures: (report) =>
    report.testResults.flatMap(({ name, assertionResults }) =>
      assertionResults
        .filter(({ status }) => status === 'failed')
        .map(({ fullName, failureMessages }) => {
          const cause = failureMessages[0]?.split('\n', CAUSE_LINES).join('\n');
          return `${relative('.', name)} › ${fullName}\n${cause}`;
        }),
    ),
});

const SUITES = {
  unit: vitest('Unit and API tests'),
  browser: {
    title: 'Browser tests',
    start: async (report, args) =>
      run([...tool('@playwright/test', 'playwright'), 'test', '--reporter=list,json', ...args], {
        env: { CHROMIUM_PATH: await ensureChromium(), PLAYWRIGHT_JSON_OUTPUT_FILE: report },
      }),
    count: ({ stats }) => ({ passed: stats.expected + stats.flaky, failed: stats.unexpected, skipped: stats.skipped }),
  },
};

/** With a PostgreSQL server at hand, the server's tests run on both stores. */
function everySuite() {
  if (!process.env.TEST_DATABASE_URL) return Object.values(SUITES);
  return [
    vitest('Unit and API tests on SQLite', { TEST_DATABASE_URL: '' }),
    vitest('API tests on PostgreSQL', { SECOND_STORE: 'yes' }, ['src/server', 'src/cli']),
    SUITES.browser,
  ];
}

async function runSuite({ title, start, count, failures }, args) {
  const folder = mkdtempSync(join(tmpdir(), 'homepile-report-'));
  const file = join(folder, 'report.json');
  say(`${title}…`);
  const { code } = await start(file, args).catch((error) => {
    say(error.message);
    return { code: 1 };
  });
  const report = existsSync(file) ? readJson(file) : undefined;
  const counts = report ? count(report) : { passed: 0, failed: 0, skipped: 0 };
  rmSync(folder, { recursive: true });
  // A runner that fails outside any test must not read as a clean run.
  const failed = code === 0 ? counts.failed : Math.max(counts.failed, 1);
  return { title, ...counts, failed, failures: (report && failures?.(report)) ?? [] };
}

function tally(results) {
  const sum = (kind) => results.reduce((total, result) => total + result[kind], 0);
  return `${sum('passed')} passed, ${sum('failed')} failed${sum('skipped') ? `, ${sum('skipped')} skipped` : ''}`;
}

main(async () => {
  const [name, ...args] = process.argv.slice(2);
  if (name && !Object.hasOwn(SUITES, name)) {
    throw new SetupError(`To choose tests, use npm run test:unit -- ${name} or npm run test:browser -- ${name}`);
  }
  await setUp(name === 'unit' ? ['server'] : ALL_PARTS);

  const results = [];
  for (const suite of name ? [SUITES[name]] : everySuite()) results.push(await runSuite(suite, args));
  console.log();
  // Said again, because a later suite's output has pushed them out of sight.
  if (results.length > 1)
    for (const { title, failures } of results) for (const failure of failures) say(`${title}, failed: ${failure}`);
  for (const result of results) say(`${result.title}: ${tally([result])}`);
  console.log(tally(results));
  return results.some(({ failed }) => failed) ? 1 : 0;
});
