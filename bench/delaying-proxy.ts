// Stands in for the network between Homepile and PostgreSQL. Arguments: the database's host and port, and the round trip
// in ms. It tells its parent its own port, and then answers every message with the count of round trips so far.
import { type AddressInfo, connect, createServer } from 'node:net';

const [host, port, delayMs] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
/** Timers keep only whole milliseconds, so the end of a delay is slept in naps, with the sockets served in between. */
const NAP_MS = 0.5;
const neverSet = new Int32Array(new SharedArrayBuffer(4));

const held: { dueMs: number; pass(): void }[] = [];
let roundTrips = 0;

function passWhatIsDue(): void {
  while (held[0] && held[0].dueMs <= performance.now()) held.shift()?.pass();
  if (!held[0]) return;
  const leftMs = held[0].dueMs - performance.now();
  if (leftMs >= 2) setTimeout(passWhatIsDue, leftMs - 1);
  else {
    Atomics.wait(neverSet, 0, 0, Math.min(leftMs, NAP_MS));
    if (leftMs > NAP_MS) setImmediate(passWhatIsDue);
    else passWhatIsDue();
  }
}

function hold(pass: () => void): void {
  if (held.push({ dueMs: performance.now() + delayMs, pass }) === 1) setImmediate(passWhatIsDue);
}

const server = createServer({ noDelay: true }, (client) => {
  const database = connect({ host, port, noDelay: true });
  let wasAnswered = true;
  // The whole delay is spent on the way there. What a client sends without an answer in between is one round trip.
  client.on('data', (chunk) => {
    if (wasAnswered) roundTrips++;
    wasAnswered = false;
    hold(() => database.write(chunk));
  });
  database.on('data', (chunk) => {
    wasAnswered = true;
    client.write(chunk);
  });
  client.on('error', () => client.destroy()).on('close', () => hold(() => database.end()));
  database.on('error', () => database.destroy()).on('close', () => client.end());
});

server.listen({ host: '127.0.0.1', port: 0 }, () => process.send?.((server.address() as AddressInfo).port));
process.on('message', () => process.send?.(roundTrips));
process.on('disconnect', () => process.exit());
