import type { Logger } from 'pino';
import type { Protocol } from '../../contract/piles/piles';
import type { Fleet } from '../features/connections/fleet';
import type { ImportDesk } from '../features/imports/desk';
import type { Db } from '../platform/db/database';
import type { Commit } from '../platform/db/group-commit';
import type { Health } from '../platform/monitoring/health';
import type { Metrics } from '../platform/monitoring/metrics';
import type { Settings } from '../platform/settings';
import type { Hints } from './hints';

/** The parts of a running server. A function takes only those that it needs. */
export interface App {
  settings: Settings;
  /** The business time zone. */
  zone: string;
  log: Logger;
  /** For reading. Writes go through `commit`. */
  db: Db;
  /** For reads that may take long. A GET endpoint is given it as its `db`. */
  reader: Db;
  commit: Commit;
  hints: Hints;
  fleet: Fleet;
  imports: ImportDesk;
  health(): Promise<Health>;
  metrics: Metrics;
  /** The pile protocols that this server answers. */
  protocols: Protocol[];
  /** Where YKC piles connect, while the server listens for them. */
  ykcPort(): number | undefined;
}
