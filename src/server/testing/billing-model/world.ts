import { HOUR_MS } from '../../../calendar/business-time';
import type { Statement } from '../../../contract/statements/statements';
import type { Dice } from '../mixed-fleet/dice';
import { dial } from '../test-pile';
import type { Client, TestServer } from '../test-server';
import type { Model, ModelCharge } from './model';

/** A server, and the model of what was done to it. Each step has a day of its own, and takes place in its evening. */
export interface World extends Model {
  server: TestServer;
  admin: Client;
  dice: Dice;
  tariffIds: number[];
  /** Of the installer. */
  departmentId: number;
  firstDay: string;
  today: string;
  /** Every owner's statements of the closed months, as they were on closing. */
  closed: Statement[];
}

export const CHARGE_MS = 4 * HOUR_MS;

/** Has the pile send what it still holds of a charge, or only its start and its reading. */
export async function report({ server }: World, charge: ModelCharge, { withStop = true } = {}): Promise<void> {
  const { pile, card, startMs, startWh, energyWh } = charge;
  const link = await dial(server, { code: pile.code, tag: card?.tag ?? '' }, { key: pile.key });
  const after = (lengthMs: number): string => new Date(startMs + lengthMs).toISOString();
  if (charge.orderId === undefined) {
    charge.orderId = await link.start(after(0), startWh);
    await link.sample(charge.orderId, after(CHARGE_MS / 2), { value: String(startWh + Math.round(energyWh / 3)) });
  }
  if (withStop) await link.stop(charge.orderId, after(CHARGE_MS), startWh + energyWh);
  charge.hasStopped = withStop;
  link.socket.terminate();
}

/** Brings in all that the piles still hold. */
export async function reportBacklog(world: World, which: (charge: ModelCharge) => boolean = () => true): Promise<void> {
  for (const charge of world.charges) if (!charge.hasStopped && which(charge)) await report(world, charge);
}
