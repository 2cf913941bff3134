import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/work-orders/work-order-steps';
import { demand } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { swapDevice } from '../piles/swap';
import { deviceLabelled } from '../stock/store';
import { describedBy } from './mounting';
import { handedIn, pileOfWorkOrder, readyFor, takeStep } from './store';
import { checkFeeIsAllowed, coveredUntil, startWarranties } from './warranties';

export async function recordRepair(
  change: Change,
  { id, note, swap, feeFen = 0, ...input }: Given<typeof api.recordRepair>,
): Promise<{ password?: string | undefined }> {
  const { tx, zone, actor, atMs } = change;
  const order = await readyFor(change, id, 'repair');
  const pile = await pileOfWorkOrder(tx, order);
  const cover = input.cover ?? order.cover ?? 'device';
  // Judged on the day that the fault was reported: a slow repair must not cost the owner the warranty.
  const coverOf = (part: typeof cover): Promise<string | null> => coveredUntil(tx, zone, pile, part, order.createdAtMs);
  const lastDay = await coverOf(cover);
  checkFeeIsAllowed(feeFen, lastDay);

  const facts = { feeFen, closingWh: swap?.closingWh, openingWh: swap?.openingWh };
  await takeStep(change, order, 'repair', {
    values: { cover, coveredUntil: lastDay, feeFen, ...handedIn(order, atMs) },
    facts,
    note,
  });
  if (!swap) return {};

  demand(actor, 'manage:pileKey');
  const device = swap.newCode ? await deviceLabelled(tx, swap.newCode) : undefined;
  const stocked = device && {
    newCode: device.code,
    ...describedBy(device, swap),
    serialNumber: swap.serialNumber ?? device.serialNumber,
  };
  const { password } = await swapDevice(change, pile, { ...swap, ...stocked }, id);
  // A replacement under warranty carries on the old term; one that the owner bought has its own.
  if (!(await coverOf('device'))) {
    await startWarranties(tx, zone, { pileId: pile.id, clientId: pile.clientId, workOrderId: id, fromMs: atMs }, [
      'device',
    ]);
  }
  return { password };
}
