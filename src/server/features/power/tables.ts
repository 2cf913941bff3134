import type { ScheduleStatus } from '../../../contract/commands/schedule-plan';
import type { TopicsOf } from '../../kernel/tables';
import type { JsonText } from '../../platform/db/columns';

interface PowerTables {
  /** For piles that cannot hold a schedule: the server starts and stops them. */
  serverPlans: { pileId: number; plan: JsonText; updatedBy: string; updatedAtMs: number };
  schedules: {
    pileId: number;
    /** What was asked for. */
    plan: JsonText;
    status: ScheduleStatus;
    /** What the pile last accepted. It stays in force when the pile refuses a newer plan. */
    heldPlan: JsonText | null;
    /** Tells whether the plan still comes to what the pile accepted. */
    heldFingerprint: string | null;
    acceptedAtMs: number | null;
    /** The latest command that carries it. */
    commandId: number;
    updatedBy: string;
    updatedAtMs: number;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends PowerTables {}
}

export const powerTopics: TopicsOf<PowerTables> = { schedules: 'schedule', serverPlans: 'schedule' };
