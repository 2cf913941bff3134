import type { Logger } from 'pino';
import type { Protocol } from '../../contract/piles/piles';
import type { Db } from '../platform/db/database';
import type { Commit } from '../platform/db/group-commit';
import type { Health } from '../platform/monitoring/health';
import type { Metrics } from '../platform/monitoring/metrics';
import type { Settings } from '../platform/settings';
import type { RunChange } from './change';
import type { Hints } from './hints';

/** The store, and what goes with writing to it. Background jobs and piles' connections need no more. */
export interface Core {
  /** The business time zone. */
  zone: string;
  log: Logger;
  /** For reading. */
  db: Db;
  /** For what piles report, and for housekeeping that nobody needs to hear of. */
  commit: Commit;
  /** For every other write. */
  change: RunChange;
  hints: Hints;
}

/** The parts of a running server. A function takes only those that it needs. */
export interface App extends Core {
  settings: Settings;
  /** For reads that may take long. A GET endpoint's view has it as its `db`. */
  reader: Db;

  /** How many piles are connected to this node. */
  connectedPiles(): number;
  health(): Promise<Health>;
  metrics: Metrics;
  /** The pile protocols that this server answers. */
  protocols: Protocol[];
  /** Where YKC piles connect, while the server listens for them. */
  ykcPort(): number | undefined;
}
