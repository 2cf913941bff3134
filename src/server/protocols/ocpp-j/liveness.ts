import type { WebSocket } from 'ws';

/** The heartbeat that we ask piles for. */
export const HEARTBEAT_SECONDS = 300;

/** Some chargers hang up unless they are pinged. */
const PING_EVERY_MS = 30_000;
/** A pile that answers pings counts as gone after three unanswered ones. Others get two heartbeats and a margin. */
const QUIET_PINGS = { answersPings: 3, ignoresPings: (2 * HEARTBEAT_SECONDS * 1000) / PING_EVERY_MS + 2 };

/** Pings a socket, and closes it once it has been silent too long. Any inbound frame counts as life. */
export function watchLiveness(socket: WebSocket): void {
  let quietPings = 0;
  let limit = QUIET_PINGS.ignoresPings;
  const heard = (): void => {
    quietPings = 0;
  };
  const timer = setInterval(() => (++quietPings > limit ? socket.terminate() : socket.ping()), PING_EVERY_MS);
  socket.on('message', heard).on('ping', heard);
  socket.on('pong', () => {
    limit = QUIET_PINGS.answersPings;
    heard();
  });
  socket.on('close', () => clearInterval(timer));
}
