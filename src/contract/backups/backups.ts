import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { clearable, Edit, Instant, Nothing, numeric, Switch, text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';

/** A daily backup is overdue once the last good one is this old. */
export const OVERDUE_HOURS = 30;

const Recipient = text(100).refine(
  (key) => /^age1[02-9ac-hj-np-z]{58}$/.test(key),
  says({
    zh: '须为完整的公钥：以 age1 开头，共 62 个字符。不要填私钥',
    en: 'Must be the whole public key: 62 characters that start with age1. Never the secret one',
  }),
);

export const BackupPlan = z.object({
  enabled: Switch,
  /** The hour of the day, in business time. */
  hour: numeric(z.int().min(0).max(23)),
  /** How many good backups stay. Older files are deleted. */
  keep: numeric(z.int().min(1).max(365)),
  /** An age public key. Only its secret key, which the server does not have, opens the backups. */
  recipient: Recipient.nullable(),
});
export type BackupPlan = z.infer<typeof BackupPlan>;

export const Backup = z.object({
  id: z.int(),
  /** `deleted` was good, and has made way for newer ones. */
  status: z.enum(['good', 'failed', 'deleted']),
  startedAt: Instant,
  endedAt: Instant,
  /** Null for a scheduled one. */
  requestedBy: z.string().nullable(),
  file: z.string(),
  bytes: z.int().nullable(),
  isEncrypted: z.boolean(),
  problem: z.string().nullable(),
});
export type Backup = z.infer<typeof Backup>;

const GUARDED = { access: 'manage:security' } as const;

export const getBackupPlan = endpoint({
  ...GUARDED,
  method: 'GET',
  path: '/backupPlan/getDetail',
  summary: 'When and where backups are made, and the last good one',
  returns: BackupPlan.extend({
    version: z.int(),
    folder: z.string(),
    lastGood: Backup.nullable(),
    /** Why the latest try failed, or null if it did not. */
    lastProblem: z.string().nullable(),
    isUnderWay: z.boolean(),
    isOverdue: z.boolean(),
    nextAt: Instant.nullable(),
  }),
  dependsOn: ['backup'],
});

export const editBackupPlan = endpoint({
  ...GUARDED,
  method: 'POST',
  path: '/backupPlan/doEdit',
  summary: "Change any of the plan's fields",
  personal: true,
  input: BackupPlan.partial().extend({ recipient: clearable(Recipient), version: Edit.shape.version }),
  returns: Nothing,
});

export const makeBackupKey = endpoint({
  ...GUARDED,
  method: 'POST',
  path: '/backupPlan/makeKey',
  summary: 'Make an age key pair. Nothing is stored: keep `secret`, and save `recipient` in the plan',
  personal: true,
  returns: z.object({ secret: z.string(), recipient: z.string() }),
});

export const requestBackup = endpoint({
  ...GUARDED,
  method: 'POST',
  path: '/backup/request',
  summary: 'Make a backup now',
  status: 202,
  returns: Nothing,
});

export const listBackups = endpoint({
  ...GUARDED,
  method: 'GET',
  path: '/backup/getList',
  summary: 'List the backups that the server has made or tried, newest first',
  input: PageQuery,
  returns: pageOf(Backup),
});
