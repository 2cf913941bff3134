import type { Generated } from 'kysely';
import type { AlarmKind, AlarmNote } from '../../../contract/alarms/alarms';
import type { AlarmCause, Severity } from '../../../contract/alarms/faults';
import type { IncidentBasis } from '../../../contract/alarms/incidents';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, JsonText } from '../../platform/db/columns';

interface AlarmTables {
  /** A pile has at most one open alarm per cause. Its department is its pile's. */
  alarms: {
    id: Generated<number>;
    pileId: number;
    kind: AlarmKind;
    cause: AlarmCause;
    severity: Severity;
    model: string | null;
    firmware: string | null;
    incidentId: number | null;
    snoozedUntilMs: number | null;
    detail: string | null;
    /** The connectors that report it. */
    connectors: Generated<JsonText>;
    orderId: number | null;
    count: Generated<number>;
    /** How often it came back soon after clearing. */
    relapses: Generated<number>;
    /** Its latest `AlarmTurn`s, oldest first. */
    turns: Generated<JsonText>;
    /** It returned after someone had acknowledged it, or its snooze is over, and nobody has been told yet. */
    isNoticeDue: Generated<Bit>;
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
  incidents: {
    id: Generated<number>;
    cause: AlarmCause;
    basis: IncidentBasis;
    /** The city's code, the model, the model and firmware, or the start of the ICCIDs. */
    shared: string;
    startedAtMs: number;
    endedAtMs: number | null;
  };
  alarmNotes: {
    id: Generated<number>;
    alarmId: number;
    kind: AlarmNote['kind'];
    text: string | null;
    createdBy: string;
    atMs: number;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends AlarmTables {}
}

export const alarmTopics: TopicsOf<AlarmTables> = { alarms: 'alarm', incidents: 'incident', alarmNotes: 'alarm' };
