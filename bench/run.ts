// `npm run bench [-- part[:case]…]`, such as `charges:ykc`. With TEST_DATABASE_URL it measures on that PostgreSQL server
// in place of SQLite.
import { cpus, totalmem } from 'node:os';
import { PROTOCOLS } from '../src/server/testing/light-piles/pile';
import { bulk } from './bulk';
import { garage } from './garage';
import { lists } from './lists';
import { neighbours, TROUBLE_NAMES } from './neighbours';
import { nodes } from './nodes';
import { preview } from './preview';
import { SCALE } from './scale';
import { storm } from './storm';
import { supplies } from './supplies';
import { charges, readings } from './throughput';

const postgresUrl = process.env.TEST_DATABASE_URL || undefined;

interface Run {
  name: string;
  /** Whether it runs without being named in full. */
  isUsual: boolean;
  measure(): Promise<void>;
}

function casesOf<Case extends string>(
  part: string,
  measure: (postgresUrl: string | undefined, which: Case) => Promise<void>,
  cases: readonly Case[],
  usual = cases,
): Run[] {
  return cases.map((which) => ({
    name: `${part}:${which}`,
    isUsual: usual.includes(which),
    measure: () => measure(postgresUrl, which),
  }));
}

const RUNS: Run[] = [
  ...casesOf('charges', charges, PROTOCOLS),
  ...casesOf('readings', readings, PROTOCOLS),
  ...casesOf('storm', storm, PROTOCOLS, ['ocpp1.6']),
  ...casesOf('nodes', nodes, PROTOCOLS, ['ocpp1.6']),
  ...casesOf('neighbours', neighbours, TROUBLE_NAMES),
  ...Object.entries({ preview, lists, bulk, garage, supplies }).map(([name, part]) => ({
    name,
    isUsual: true,
    measure: () => part(postgresUrl),
  })),
];

function runsFor(choice: string): Run[] {
  const runs = RUNS.filter(({ name, isUsual }) => name === choice || (isUsual && name.startsWith(`${choice}:`)));
  if (runs.length) return runs;
  console.error(
    `Choose among these, with or without the colon and the rest: ${RUNS.map(({ name }) => name).join(', ')}`,
  );
  process.exit(1);
}

const choices = process.argv.slice(2);
const chosen = choices.length ? choices.flatMap(runsFor) : RUNS.filter(({ isUsual }) => isUsual);
if (!(SCALE > 0 && SCALE <= 1)) {
  console.error('BENCH_SCALE must be above 0 and at most 1');
  process.exit(1);
}

// Exiting, unlike dying of a signal, ends the servers that were started.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${cpus().length} × ${cpus()[0]?.model}, ${memory}, Node ${process.versions.node}`);
if (SCALE < 1) console.log(`BENCH_SCALE is ${SCALE}: this only tries the benchmark, and its figures mean nothing`);
for (const { name, measure } of chosen) {
  console.log(`\n${name} on ${postgresUrl ? 'PostgreSQL' : 'SQLite'}`);
  await measure();
}
