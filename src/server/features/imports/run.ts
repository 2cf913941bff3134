import type { ImportCounts, MadeKey } from '../../../contract/imports/imports';
import type { App } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import { saveKeys } from './keys';
import { IMPORTERS } from './kinds';
import { startPacer } from './pace';
import { beginPlanning, type ImportContext, type PlannerSource, planRow, valuesOf } from './plan';
import type { ParsedFile } from './reading/file';
import { rowAt } from './reading/packed-rows';
import { type Remark, saveRemarks } from './remarks';

export interface Run {
  id: number;
  file: ParsedFile;
  context: ImportContext;
  /** Whether keys wait in the store for their download, because no reply will carry them. */
  savesKeys: boolean;
}

export interface RunResult {
  counts: ImportCounts & { rejected: number };
  remarks: Remark[];
  keys: MadeKey[];
  finished: boolean;
}

interface Slice extends Omit<RunResult, 'finished'> {
  /** The index of the row at which the next slice begins. */
  nextAt: number;
  msPerRow: number;
  remember(): void;
}

/** A slice of orders takes the same statements whatever its size, so a smaller one would hardly end sooner. */
const MIN_SLICE_ROWS = 8;
const MAX_SLICE_ROWS = 500;

/**
 * Stores as many rows as should take `forMs`, going by the slices before. The import's counts are saved in the same
 * transaction, so they always match.
 */
async function storeSlice(
  change: Change,
  run: Run,
  plannerFor: PlannerSource<unknown>,
  before: Pick<Slice, 'counts' | 'nextAt' | 'msPerRow'>,
  forMs: number,
): Promise<Slice> {
  const { tx } = change;
  const { id, file } = run;
  const beganMs = performance.now();
  const wanted = Math.max(MIN_SLICE_ROWS, Math.floor(forMs / before.msPerRow));
  const length = Math.min(wanted, MAX_SLICE_ROWS, file.packedRows.count - before.nextAt);
  const rows = Array.from({ length }, (_, index) => rowAt(file.packedRows, before.nextAt + index));
  const planner = await plannerFor(tx, valuesOf(rows));
  const counts = { ...before.counts };
  const slice: Slice = { ...before, counts, remarks: [], keys: [], remember: planner.remember };

  // Rows that take statements of their own can be slower than expected, so the slice may end early.
  const untilMs = performance.now() + forMs;
  for (const parsed of rows) {
    if (slice.nextAt > before.nextAt && performance.now() > untilMs) break;
    const { outcome, reason, store } = await planRow(file, planner, parsed);
    const stored = await store?.(change);
    slice.nextAt++;

    counts[outcome]++;
    if (outcome === 'unchanged') counts.updated++;
    if (stored?.pileAdded) counts.pilesAdded++;
    if (stored?.key) slice.keys.push(stored.key);

    if (reason) slice.remarks.push({ row: parsed.row, rejected: outcome === 'rejected', reason, typed: parsed.typed });
  }

  counts.inReview += (await planner.store?.(change))?.inReview ?? 0;
  await saveRemarks(tx, id, file, slice.remarks);
  if (run.savesKeys) await saveKeys(tx, id, slice.keys);
  await tx
    .updateTable('imports')
    .set({ ...counts, activeAtMs: change.atMs })
    .where('id', '=', id)
    .execute();
  slice.msPerRow = (before.msPerRow + (performance.now() - beganMs) / (slice.nextAt - before.nextAt)) / 2;
  return slice;
}

async function recordEnd(change: Change, id: number, { finished, counts }: RunResult): Promise<void> {
  const status = finished ? 'done' : 'interrupted';
  await change.tx.updateTable('imports').set({ status }).where('id', '=', id).execute();
  change.audit({ subject: `#${id}`, detail: { status, ...counts } });
  // A slice that edits piles hints only their departments, although it may also add records to others.
  for (const topic of ['pile', 'owner', 'order', 'workOrder', 'device']) change.hint(topic);
}

/**
 * Stores a file's rows in small commits. It never throws: after a failure or a shutdown, the result still has
 * the counts and the keys of the rows that were stored.
 */
export async function storeRows(
  app: Pick<App, 'change' | 'hints' | 'log'>,
  run: Run,
  stopping: AbortSignal,
): Promise<RunResult> {
  const { id, file, context } = run;
  const result: RunResult = {
    counts: { added: 0, updated: 0, unchanged: 0, rejected: 0, inReview: 0, pilesAdded: 0 },
    remarks: file.notes.map((reason) => ({ row: file.headerRow, rejected: false, reason, typed: {} })),
    keys: [],
    finished: false,
  };
  const step = (work: (change: Change) => Promise<void>): Promise<void> =>
    app.change(context.actor, work, { isStep: true });
  const pacer = startPacer(app, context.actor, id);
  const plannerFor = beginPlanning(IMPORTERS[file.kind], context);
  let progress = { counts: result.counts, nextAt: 0, msPerRow: 1 };
  try {
    if (file.notes.length) await step(({ tx }) => saveRemarks(tx, id, file, result.remarks));
    while (progress.nextAt < file.packedRows.count && !stopping.aborted) {
      const slice = await pacer.slice((change, forMs) => storeSlice(change, run, plannerFor, progress, forMs));
      slice.remember();
      progress = slice;
      result.counts = slice.counts;
      result.remarks.push(...slice.remarks);
      result.keys.push(...slice.keys);
    }
  } catch (err) {
    app.log.error({ err, importId: id }, 'an import failed');
  }

  pacer.stop();
  result.finished = progress.nextAt === file.packedRows.count;
  await step((change) => recordEnd(change, id, result)).catch((err) =>
    app.log.error({ err, importId: id }, 'recording the end of an import failed'),
  );
  return result;
}
