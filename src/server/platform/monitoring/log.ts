import { type Logger, pino } from 'pino';
import { maskPhonesIn } from '../phones';
import type { Settings } from '../settings';

/** Drivers hang whole rows, requests and connection settings on their errors, so only these parts are logged. */
function describe(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, code, stack, cause } = error as NodeJS.ErrnoException;
  return { type: name, message, code, stack, cause: cause instanceof Error ? describe(cause) : undefined };
}

/** JSON lines on standard output. */
export function createLog({ logLevel }: Pick<Settings, 'logLevel'>): Logger {
  return pino({
    level: logLevel,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describe },
    // An error's message may quote what someone typed.
    hooks: { streamWrite: (line) => line.replace(/"(?:[^"\\]|\\.)*"/g, (text) => maskPhonesIn(text)) },
  });
}
