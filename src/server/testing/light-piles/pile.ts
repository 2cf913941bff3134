// Piles that send what they are told and check nothing. They cost far less than the simulator's, so that a benchmark
// measures the server, and they leave every time and meter value to the caller, so that a test can keep its own tally.

export const PROTOCOLS = ['ocpp1.6', 'ocpp2.0.1', 'ykc'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

/** What every reading reports: 30 A at 220 V. */
export const POWER_W = 6600;

export interface Address {
  url: string;
  ykcPort: number;
}

export interface Identity {
  protocol: Protocol;
  code: string;
  key: string;
  /** OCPP only: hears the text of each call from the server, all of which are accepted. */
  hear?(call: string): void;
}

export interface Charge {
  /** Tells it from the pile's other charges. */
  number: number;
  /** Without a card, it starts on plugging in. */
  tag?: string | undefined;
  startMs: number;
  startWh: number;
  /** OCPP 1.6 only: filled in when the start is confirmed. */
  transactionId?: number | undefined;
}

export interface Reading {
  /** Counts a charge's messages. Its start is 0. */
  sequence: number;
  atMs: number;
  /** Since the start. */
  energyWh: number;
  /** For a YKC stop: the energy in each of the pile's bands. Without it, the pile has no billing model. */
  bandWh?: Record<string, number>;
}

/** One socket, with one message under way at a time. Each resolves when it is confirmed, and rejects if it cannot be. */
export interface LightPile {
  /** Waits for the socket to open, and boots or logs in. */
  boot(): Promise<unknown>;
  start(charge: Charge): Promise<unknown>;
  read(charge: Charge, reading: Reading): Promise<unknown>;
  stop(charge: Charge, reading: Reading): Promise<unknown>;
  close(): void;
}

export interface Waiter<Reply> {
  wait(): Promise<Reply>;
  confirm(reply: Reply): void;
  /** Rejects the present wait and every later one. */
  fail(reason: string): void;
}

export function waiterFor<Reply>(code: string): Waiter<Reply> {
  let waiting: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;
  let failure: Error | undefined;
  return {
    wait: () =>
      new Promise((resolve, reject) => {
        if (failure) reject(failure);
        else waiting = { resolve, reject };
      }),
    confirm: (reply) => waiting?.resolve(reply),
    fail(reason) {
      failure ??= new Error(`${code}: ${reason}`);
      waiting?.reject(failure);
    },
  };
}
