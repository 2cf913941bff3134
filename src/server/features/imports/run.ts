import type { ImportCounts, MadeKey } from '../../../contract/imports/imports';
import type { App } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import { saveKeys } from './keys';
import { IMPORTERS } from './kinds';
import { startPacer } from './pace';
import { type ImportContext, planRow } from './plan';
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
}

const MAX_SLICE_ROWS = 500;

/** Stores rows for about `forMs`. The import's counts are saved in the same transaction, so they always match. */
async function storeSlice(
  change: Change,
  run: Run,
  before: RunResult['counts'],
  fromAt: number,
  forMs: number,
): Promise<Slice> {
  const { tx } = change;
  const { id, file, context } = run;
  const slice: Slice = { counts: { ...before }, remarks: [], keys: [], nextAt: fromAt };
  const { counts } = slice;

  const untilMs = performance.now() + forMs;

  for (let rows = 0; slice.nextAt < file.packedRows.count && rows < MAX_SLICE_ROWS; rows++) {
    if (rows && performance.now() > untilMs) break;
    const parsed = rowAt(file.packedRows, slice.nextAt);
    const { outcome, reason, store } = await planRow(tx, context, file, IMPORTERS[file.kind], parsed);
    const stored = await store?.(change);
    slice.nextAt++;

    counts[outcome]++;
    if (outcome === 'unchanged') counts.updated++;
    if (stored?.inReview) counts.inReview++;
    if (stored?.pileAdded) counts.pilesAdded++;
    if (stored?.key) slice.keys.push(stored.key);

    if (reason) slice.remarks.push({ row: parsed.row, rejected: outcome === 'rejected', reason, typed: parsed.typed });
  }

  await saveRemarks(tx, id, file, slice.remarks);
  if (run.savesKeys) await saveKeys(tx, id, slice.keys);
  await tx
    .updateTable('imports')
    .set({ ...counts, activeAtMs: change.atMs })
    .where('id', '=', id)
    .execute();
  return slice;
}

async function recordEnd(change: Change, id: number, { finished, counts }: RunResult): Promise<void> {
  const status = finished ? 'done' : 'interrupted';
  await change.tx.updateTable('imports').set({ status }).where('id', '=', id).execute();
  change.audit({ subject: `#${id}`, detail: { status, ...counts } });
  // A slice that edits piles hints only their departments, although it may also add records to others.
  for (const topic of ['pile', 'owner', 'order']) change.hint(topic);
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
  let at = 0;
  try {
    if (file.notes.length) await step(({ tx }) => saveRemarks(tx, id, file, result.remarks));
    while (at < file.packedRows.count && !stopping.aborted) {
      const slice = await pacer.slice((change, forMs) => storeSlice(change, run, result.counts, at, forMs));
      at = slice.nextAt;
      result.counts = slice.counts;
      result.remarks.push(...slice.remarks);
      result.keys.push(...slice.keys);
    }
  } catch (err) {
    app.log.error({ err, importId: id }, 'an import failed');
  }

  pacer.stop();
  result.finished = at === file.packedRows.count;
  await step((change) => recordEnd(change, id, result)).catch((err) =>
    app.log.error({ err, importId: id }, 'recording the end of an import failed'),
  );
  return result;
}
