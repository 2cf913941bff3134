import type { FileTransferKind } from '../../../../contract/commands/maintenance';
import { withoutCredentials } from '../../../../contract/commands/maintenance-requests';
import type { Db } from '../../../platform/db/database';
import type { TransferReport } from '../../../protocols/port';
import type { Dispatch, Sending } from '../kind';

function transferOf(tx: Db, pileId: number, kind: FileTransferKind) {
  return tx.updateTable('pileTransfers').where('pileId', '=', pileId).where('kind', '=', kind);
}

/** Follows a file's way to or from a pile. It is noted before it is asked for, since progress can overtake the answer. */
export function tracking({ pile, command }: Sending, kind: FileTransferKind, url: string): Omit<Dispatch, 'send'> {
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
    async follow(tx, { status, detail = null, result }) {
      const transfer = transferOf(tx, pile.id, kind);
      if (status === 'rejected') await transfer.set({ stage: 'failed', detail }).execute();
      if (typeof result === 'string') await transfer.set({ fileName: result }).execute();
    },
  };
}

export async function followTransfer(tx: Db, pileId: number, report: TransferReport): Promise<void> {
  const { kind, stage, detail, commandId } = report;
  const transfer = transferOf(tx, pileId, kind).set({ stage, detail, updatedAtMs: Date.now() });
  // A pile that was asked anew still reports on the request that it gave up.
  const ofThisRequest = commandId ? transfer.where('commandId', '=', commandId) : transfer;
  await ofThisRequest.where('stage', '!=', 'done').execute();
}

/** Many piles restart without saying that the update is in. Coming back with another version says it for them. */
export async function followFirmware(tx: Db, pileId: number, firmware: string | null): Promise<void> {
  if (firmware === null) return;
  await transferOf(tx, pileId, 'firmware')
    .set({ stage: 'done', detail: null, updatedAtMs: Date.now() })
    .where('stage', 'not in', ['done', 'failed'])
    .where('firmwareBefore', '!=', firmware)
    .execute();
}
