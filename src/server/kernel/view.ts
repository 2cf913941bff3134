import type { Language } from '../../contract/kernel/text';
import type { Db } from '../platform/db/database';
import type { Actor } from './actor';

/** What a query needs: where to read, for whom, and in which words. */
export interface View {
  db: Db;
  actor: Actor;
  /** The business time zone. */
  zone: string;
  language: Language;
}
