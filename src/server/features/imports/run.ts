import type { ImportCounts, MadeKey } from '../../../contract/imports/imports';
import type { App } from '../../kernel/app';
import { type LogSource, writeLog } from '../../kernel/audit';
import type { Change } from '../../kernel/change';
import { IMPORTERS } from './kinds';
import { keepKeys, keepRemarks, type Remark } from './leftovers';
import { paceOf } from './pace';
import { judge, type Setting } from './plan';
import { lineAt } from './read-aside';
import type { ReadFile } from './reading/file';

export interface Run {
  id: number;
  file: ReadFile;
  setting: Setting;
  source: LogSource;
  /** Whether keys wait in the store for their download, because no reply will carry them. */
  keepsKeys: boolean;
}

export interface Outcome {
  counts: ImportCounts & { rejected: number };
  remarks: Remark[];
  keys: MadeKey[];
  finished: boolean;
}

interface Slice extends Omit<Outcome, 'finished'> {
  changedPileIds: number[];
  nextAt: number;
}

const MAX_SLICE_ROWS = 500;

/** Stores rows for a moment, with the progress that they make, so that the two never disagree. */
async function storeSlice(
  change: Change,
  run: Run,
  before: Outcome['counts'],
  fromAt: number,
  forMs: number,
): Promise<Slice> {
  const { tx } = change;
  const { id, file, setting } = run;
  const slice: Slice = { counts: { ...before }, remarks: [], keys: [], changedPileIds: [], nextAt: fromAt };
  const { counts } = slice;

  const untilMs = performance.now() + forMs;

  for (let rows = 0; slice.nextAt < file.lines.length && rows < MAX_SLICE_ROWS; rows++) {
    if (rows && performance.now() > untilMs) break;
    const [line, nextAt] = lineAt(file, slice.nextAt);
    const { outcome, reason, store } = await judge(tx, setting, file, IMPORTERS[file.kind], line);
    const stored = await store?.(change);
    slice.nextAt = nextAt;

    counts[outcome]++;
    if (outcome === 'unchanged') counts.updated++;
    if (stored?.inReview) counts.inReview++;
    if (stored?.pileAdded) counts.pilesAdded++;
    if (stored?.key) slice.keys.push(stored.key);
    if (stored?.changedPileId) slice.changedPileIds.push(stored.changedPileId);
    if (reason) slice.remarks.push({ row: line.row, rejected: outcome === 'rejected', reason, typed: line.typed });
  }

  await keepRemarks(tx, id, file, slice.remarks);
  if (run.keepsKeys) await keepKeys(tx, id, slice.keys);
  await tx
    .updateTable('imports')
    .set({ ...counts, activeAtMs: Date.now() })
    .where('id', '=', id)
    .execute();
  return slice;
}

type Parts = Pick<App, 'commit' | 'change' | 'hints' | 'fleet' | 'log'>;

/** Stores a file's rows in small commits. Whatever cuts it short, what it stored and the keys it made are told. */
export async function runImport(
  { commit, change, hints, fleet, log }: Parts,
  run: Run,
  stopping: AbortSignal,
): Promise<Outcome> {
  const { id, file } = run;
  const outcome: Outcome = {
    counts: { added: 0, updated: 0, unchanged: 0, rejected: 0, inReview: 0, pilesAdded: 0 },
    remarks: file.notes.map((reason) => ({ row: file.headerRow, rejected: false, reason, typed: {} })),
    keys: [],
    finished: false,
  };
  const pace = paceOf(change, { ...run.setting.actor, origin: run.source }, hints, id);
  let at = 0;
  try {
    if (file.notes.length) await commit((tx) => keepRemarks(tx, id, file, outcome.remarks));
    while (at < file.lines.length && !stopping.aborted) {
      const slice = await pace.slice((edit, forMs) => storeSlice(edit, run, outcome.counts, at, forMs));
      at = slice.nextAt;
      outcome.counts = slice.counts;
      outcome.remarks.push(...slice.remarks);
      outcome.keys.push(...slice.keys);
      for (const pileId of slice.changedPileIds) await fleet.recheck([pileId]);
      hints.publish('import');
    }
  } catch (err) {
    log.error({ err, importId: id }, 'an import failed');
  }

  pace.stop();
  outcome.finished = at === file.lines.length;
  const status = outcome.finished ? 'done' : 'interrupted';
  await commit(async (tx) => {
    await tx.updateTable('imports').set({ status }).where('id', '=', id).execute();
    await writeLog(tx, run.source, { subject: `#${id}`, detail: { status, ...outcome.counts } });
  }).catch((err) => log.error({ err, importId: id }, 'recording the end of an import failed'));
  for (const topic of ['import', 'pile', 'owner', 'order', 'systemLog']) hints.publish(topic);
  return outcome;
}
