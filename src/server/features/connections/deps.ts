import type { Logger } from 'pino';
import type { Hints } from '../../kernel/hints';
import type { Db } from '../../platform/db/database';
import type { Commit } from '../../platform/db/group-commit';

export interface ChargingDeps {
  db: Db;
  commit: Commit;
  hints: Hints;
  log: Logger;
  /** The business time zone. */
  zone: string;
}
