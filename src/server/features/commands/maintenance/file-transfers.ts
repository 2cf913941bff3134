import { sql } from 'kysely';
import type { FileTransferKind } from '../../../../contract/commands/maintenance';
import { withoutCredentials } from '../../../../contract/commands/maintenance-requests';
import { amongMany } from '../../../platform/db/bulk-rows';
import type { Db } from '../../../platform/db/database';
import type { FileTransferReport } from '../../../protocols/port';
import type { Dispatch, Sending } from '../kind';

function fileTransferOf(tx: Db, pileId: number, kind: FileTransferKind) {
  return tx.updateTable('pileTransfers').where('pileId', '=', pileId).where('kind', '=', kind);
}

/** Tracks a file's way to or from a pile. Its row is stored first, because progress reports can overtake the answer. */
export function trackFileTransfer(
  { pile, command }: Sending,
  kind: FileTransferKind,
  url: string,
): Omit<Dispatch, 'send'> {
  return {
    async prepare(tx) {
      const transfer = {
        commandId: command.id,
        stage: 'requested',
        detail: null,
        fileName: null,
        url: withoutCredentials(url),
        firmwareBefore: pile.firmware,
        updatedAtMs: Date.now(),
      } as const;
      await tx
        .insertInto('pileTransfers')
        .values({ pileId: pile.id, kind, ...transfer })
        .onConflict((conflict) => conflict.columns(['pileId', 'kind']).doUpdateSet(transfer))
        .execute();
    },
    async storeAnswer(tx, { status, detail = null, result }) {
      const transfer = fileTransferOf(tx, pile.id, kind);
      if (status === 'rejected') await transfer.set({ stage: 'failed', detail }).execute();
      if (typeof result === 'string') await transfer.set({ fileName: result }).execute();
    },
  };
}

export async function storeFileProgress(tx: Db, pileId: number, report: FileTransferReport): Promise<void> {
  const { kind, stage, detail, commandId } = report;
  const transfer = fileTransferOf(tx, pileId, kind).set({ stage, detail, updatedAtMs: Date.now() });
  // After a new request, a pile may still report on the old one. Those reports are ignored.
  const ofThisRequest = commandId ? transfer.where('commandId', '=', commandId) : transfer;
  await ofThisRequest.where('stage', '!=', 'done').execute();
}

/** Many piles restart without reporting that an update is installed, so a boot with another version counts as that. */
export async function finishFirmwareUpdates(tx: Db, pileIds: number[]): Promise<void> {
  if (!pileIds.length) return;
  await tx
    .updateTable('pileTransfers')
    .set({ stage: 'done', detail: null, updatedAtMs: Date.now() })
    .where(amongMany(tx, 'pileId', pileIds))
    .where('kind', '=', 'firmware')
    .where('stage', 'not in', ['done', 'failed'])
    .where(
      'firmwareBefore',
      '!=',
      tx.selectFrom('piles').select('firmware').where('piles.id', '=', sql.ref<number>('pileTransfers.pileId')),
    )
    .execute();
}
