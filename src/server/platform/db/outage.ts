import pg from 'pg';

const SQLITE_TROUBLE = /^SQLITE_(FULL|IOERR|READONLY|CANTOPEN|BUSY|CORRUPT|NOMEM)/;
/**
 * SQLSTATEs: connection, lack of resources, shutdown, system error, read-only, an overlong transaction, and no such
 * database.
 */
const POSTGRES_TROUBLE = /^(08|53|57P|58|25006|25P03|3D000|55000)/;
const SOCKET_TROUBLE = /^E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)$/;
/** The pg driver gives these errors no code, so their messages are matched. */
const DRIVER_TROUBLE =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered|Client was closed)/;

/** Whether the store itself failed, being down or full, so that the same work may well succeed later. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = '' } = error as NodeJS.ErrnoException;
  if (error instanceof pg.DatabaseError) return POSTGRES_TROUBLE.test(code);
  return SQLITE_TROUBLE.test(code) || SOCKET_TROUBLE.test(code) || DRIVER_TROUBLE.test(error.message);
}
