import type { Generated } from 'kysely';
import type { AlarmKind, AlarmNote } from '../../../contract/alarms/alarms';
import type { AlarmCause, Severity } from '../../../contract/alarms/faults';
import type { CommandAction } from '../../../contract/commands/commands';
import type { ScheduleStatus } from '../../../contract/commands/schedule-plan';
import type { Language } from '../../../contract/kernel/text';
import type { DeliveryStatus, WebhookEvent, WebhookFormat } from '../../../contract/webhooks/webhooks';
import type { Bit, Editable, JsonText } from './columns';

export interface OperationsTables {
  /** A pile has at most one open alarm per cause. Its department is its pile's. */
  alarms: {
    id: Generated<number>;
    pileId: number;
    kind: AlarmKind;
    cause: AlarmCause;
    severity: Severity;
    model: string | null;
    detail: string | null;
    /** The connectors that report it. */
    connectors: Generated<JsonText>;
    orderId: number | null;
    count: Generated<number>;
    /** How often it came back soon after clearing. */
    relapses: Generated<number>;
    raisedAtMs: number;
    lastAtMs: number;
    /** Null while it is open. */
    endedAtMs: number | null;
    /** Null when it cleared by itself. */
    closedBy: string | null;
    acknowledgedAtMs: number | null;
    assigneeId: number | null;
    /** What notices and webhooks last said of it. */
    announced: 'raised' | 'cleared' | null;
    /** When they should catch up, or null when they have. */
    announceAtMs: number | null;
  };
  alarmNotes: {
    id: Generated<number>;
    alarmId: number;
    kind: AlarmNote['kind'];
    text: string | null;
    createdBy: string;
    atMs: number;
  };
  /** The system log hides the columns whose names end in Secret. */
  webhooks: Editable & {
    name: string;
    format: WebhookFormat;
    urlSecret: string;
    signingSecret: string | null;
    language: Generated<Language>;
    criticalOnly: Generated<Bit>;
    enabled: Generated<Bit>;
  };
  webhookDeliveries: {
    id: Generated<number>;
    webhookId: number;
    event: WebhookEvent;
    /** The alarm as it was then, or null in a test. */
    alarm: JsonText | null;
    status: DeliveryStatus;
    attempts: Generated<number>;
    /** In both languages. */
    problem: JsonText | null;
    createdAtMs: number;
    /** Null unless it is waiting. */
    nextAtMs: number | null;
  };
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
  bulkJobs: {
    id: Generated<number>;
    action: CommandAction;
    /** The whole command request. */
    request: JsonText;
    createdBy: string;
    createdAtMs: number;
  };
  /** One pile of a job. It waits until it has a command, or the reason why it gets none. */
  bulkItems: { jobId: number; pileId: number; commandId: number | null; objection: JsonText | null };
}
