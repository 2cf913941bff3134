import { setTimeout as sleep } from 'node:timers/promises';
import { dialLightPile } from '../light-piles/dial';
import type { Address, Identity, LightPile, Protocol } from '../light-piles/pile';
import type { Dice } from './dice';
import type { PlannedCharge } from './tally';

type Message = (link: LightPile) => Promise<unknown>;

/** What a pile does next: sends a message, after moving to the other node or not, and waits for the reply or not. */
export interface Step {
  message: Message;
  movesFirst: boolean;
  /** The pile first sends it and hangs up at once, so that this copy races with the one on the other node. */
  hangsUp: boolean;
}

function messagesOf({ charge, readings, stop }: PlannedCharge): Message[] {
  return [
    (link) => link.start(charge),
    ...readings.map(
      (reading): Message =>
        (link) =>
          link.read(charge, reading),
    ),
    (link) => link.stop(charge, stop),
  ];
}

/** OCPP 1.6 keeps its order. 2.0.1 numbers its events, so any order will do. A YKC record can come after later charges. */
function reordered(dice: Dice, protocol: Protocol, charges: Message[][]): Message[] {
  if (protocol === 'ocpp1.6' || dice.oneIn(3)) return charges.flat();
  if (protocol === 'ocpp2.0.1') return dice.shuffled(charges.flat());
  const records = charges.flatMap((messages) => messages.slice(-1));
  return [...charges.flatMap((messages) => messages.slice(0, -1)), ...dice.shuffled(records)];
}

/** The messages of these charges, among which some that were confirmed long ago come again. */
export function stepsFor(dice: Dice, protocol: Protocol, charges: PlannedCharge[]): Step[] {
  return reordered(dice, protocol, charges.map(messagesOf))
    .flatMap((message, index, all) => (dice.oneIn(5) ? [message, all[dice.between(0, index)] as Message] : [message]))
    .map((message) => ({ message, movesFirst: dice.oneIn(10), hangsUp: dice.oneIn(10) }));
}

/** It doubles with each silence, so that a slow machine only makes a pile slower. */
const FIRST_PATIENCE_MS = 1000;
const REDIAL_MS = 100;

export interface ResendingPile {
  /** Resolves once the message is confirmed. After an error, a cut or a silence, it is sent again to the other node. */
  take(step: Step): Promise<void>;
  /** Also ends the resending. */
  close(): void;
}

export function resendingPile(identity: Identity, nodes: Address[], firstNode: number): ResendingPile {
  let link: LightPile | undefined;
  let [node, isClosed] = [firstNode, false];

  function moveOn(): void {
    link?.close();
    link = undefined;
    node++;
  }

  async function attempt(message: Message): Promise<void> {
    const isNew = !link;
    const own = link ?? dialLightPile(nodes[node % nodes.length] as Address, identity);
    link = own;
    if (isNew) await own.boot();
    await message(own);
  }

  async function deliver(message: Message): Promise<void> {
    let patienceMs = FIRST_PATIENCE_MS;
    while (!isClosed) {
      const timer = setTimeout(() => {
        patienceMs *= 2;
        link?.close();
      }, patienceMs);
      try {
        return await attempt(message).finally(() => clearTimeout(timer));
      } catch {
        moveOn();
        await sleep(REDIAL_MS);
      }
    }
  }

  return {
    async take({ message, movesFirst, hangsUp }) {
      if (movesFirst) moveOn();
      if (hangsUp && link) {
        await Promise.race([message(link).catch(() => {}), sleep(1)]);
        moveOn();
      }
      await deliver(message);
    },
    close() {
      isClosed = true;
      moveOn();
    },
  };
}
