import { expect, test } from 'vitest';
import { editSupply, listSupplyPiles } from '../../../contract/supplies/supplies';
import { addPile, dial } from '../../testing/test-pile';
import { twoNodes } from '../../testing/test-process';

const eventually = (read) => expect.poll(read, { interval: 100, timeout: 40_000 });

/** The amps of the latest lease that came down a socket. */
function leasedAmps({ received }) {
  const leases = received.map(({ payload }) => payload.csChargingProfiles).filter((profile) => profile?.validTo);
  return leases.at(-1)?.chargingSchedule.chargingSchedulePeriod[0].limit;
}

test.skipIf(!process.env.TEST_DATABASE_URL)(
  'one node plans for the piles of both, and the other carries on from what they hold when it is killed',
  { timeout: 120_000 },
  async () => {
    const [leader, other] = (await twoNodes()).nodes;
    const [served, waiting] = [await addPile(other, { ratedKw: 7 }), await addPile(other, { ratedKw: 7 })];
    const [first, second] = [await dial(leader, served), await dial(other, waiting)];
    for (const link of [first, second])
      await link.call('StatusNotification', { connectorId: 1, status: 'Available', errorCode: 'NoError' });
    const piles = [served, waiting].map(({ code }) => ({ code, phase: 'L1' }));
    const { id: supplyId } = await other.call(editSupply, { name: '车库', maxAmps: 10, piles });
    const listed = async () => (await other.call(listSupplyPiles, { supplyId })).list;
    const pileNow =
      ({ id }) =>
      async () =>
        (await listed()).find((pile) => pile.id === id);

    const orderId = await first.start(new Date().toISOString(), 0);
    await eventually(pileNow(served)).toMatchObject({ control: 'full', allowedAmps: 10 });
    await second.start(new Date().toISOString(), 0);
    await eventually(pileNow(waiting)).toMatchObject({ state: 'queued', allowedAmps: 0 });
    await eventually(() => leasedAmps(first)).toBe(10);

    // The dead node's pile goes on drawing under its lease, so there is still no room.
    leader.child.kill('SIGKILL');
    await eventually(pileNow(served)).toMatchObject({ control: 'offline', allowedAmps: 10 });
    // At some hours its fallback gives it nothing anyway, and it needs no lease.
    expect(leasedAmps(second) ?? 0).toBe(0);

    const again = await dial(other, served);
    await again.stop(orderId, new Date().toISOString(), 100);
    await eventually(() => leasedAmps(second)).toBe(10);
    expect(leasedAmps(again)).toBe(0);
  },
);
