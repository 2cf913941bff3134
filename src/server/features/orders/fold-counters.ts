import { sql } from 'kysely';
import type { Core } from '../../kernel/app';
import { type Job, repeat } from '../../platform/background';
import type { Db } from '../../platform/db/database';
import { NO_PILES } from '../../platform/db/group-commit';
import { MEASURES } from './measures';

// On PostgreSQL each transaction adds to `orderCounts` and `dailyTotals` in rows of its own, whose `part` is its id.
// Readers sum over the parts. Folding them into part 0 changes no sum, and keeps the rows few.

const FOLD_MS = 2000;
const PLACE = ['day', 'departmentId', 'clientId', 'province'];

const quoted = (columns: string[]): string => columns.map((column) => `"${column}"`).join(', ');

function foldStatement(
  table: string,
  key: string[],
  sums: string[],
  bounds: Record<string, 'min' | 'max'> = {},
): string {
  const figures = [
    ...sums.map((name) => ({ name, total: `sum("${name}")`, merged: `folded."${name}" + excluded."${name}"` })),
    ...Object.entries(bounds).map(([name, bound]) => ({
      name,
      total: `${bound}("${name}")`,
      merged: `${bound === 'min' ? 'least' : 'greatest'}(folded."${name}", excluded."${name}")`,
    })),
  ];
  return `
    with parts as (delete from "${table}" where part <> 0 returning *)
    insert into "${table}" as folded (${quoted(key)}, part, ${quoted(figures.map(({ name }) => name))})
    select ${quoted(key)}, 0, ${figures.map(({ total }) => total).join(', ')} from parts group by ${quoted(key)}
    on conflict (${quoted(key)}, part) do update set ${figures.map(({ name, merged }) => `"${name}" = ${merged}`).join(', ')}`;
}

const FOLDS = [
  foldStatement('dailyTotals', PLACE, MEASURES),
  foldStatement('orderCounts', [...PLACE, 'status', 'imported', 'flagged'], ['orders', 'energyWh', 'amountFen'], {
    firstMs: 'min',
    lastMs: 'max',
  }),
];

/** It needs no lock: it sees only the parts of transactions that have ended, and nothing else writes to part 0. */
export async function foldCounters(tx: Db): Promise<void> {
  for (const statement of FOLDS) await sql.raw(statement).execute(tx);
}

async function hasParts(db: Db): Promise<boolean> {
  const { rows } = await sql`
    select 1 from "orderCounts" where part <> 0 union all select 1 from "dailyTotals" where part <> 0 limit 1`.execute(
    db,
  );
  return rows.length > 0;
}

export function startFolding({ db, commit, log }: Core): Job {
  return repeat(log, 'folding the counters', FOLD_MS, async () => {
    if (await hasParts(db)) await commit(foldCounters, { ...NO_PILES, chore: 'folding' });
  });
}
