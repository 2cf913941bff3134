import type { FileTransferKind, FileTransferStage } from '../../../contract/commands/maintenance';
import type { Text } from '../../../contract/kernel/text';
import type { CommandOutcome } from '../port';
import { type Answer, type Handler, handle, outcomeOf } from './dialect';

/** What the OCPP versions have in common in maintaining a pile. */

const STAGES: [RegExp, FileTransferStage][] = [
  [/Failed|Failure|Invalid|BadMessage|NotSupported|PermissionDenied|Canceled/i, 'failed'],
  [/^(Installed|Uploaded)$/i, 'done'],
  [/^(Downloaded|Install|SignatureVerified)/i, 'installing'],
  [/^(Download|Upload)/i, 'transferring'],
];

export function fileProgressHandler(kind: FileTransferKind): Handler {
  return handle<{ status: string; requestId: number }, object>(['status', 'requestId'], async (pile, message) => {
    message.expect('status');
    const detail = message.text('status', 50) ?? '';
    // "Idle" has no stage: it only answers a trigger.
    const stage = STAGES.find(([words]) => words.test(detail))?.[1];
    if (stage) await pile.fileTransfer({ kind, stage, detail, commandId: message.integer('requestId') });
    return {};
  });
}

/** The security events that raise an alarm. The others, such as a start-up or a clock change, are routine. */
const ALARMING =
  /Tamper|InvalidFirmware|InvalidCsms|InvalidCentralSystem|Replay|SecurityLogWasCleared|MemoryExhaustion/i;

export const securityEventNotification = handle<{ type: string; timestamp: string; techInfo: string }, object>(
  ['type', 'timestamp', 'techInfo'],
  async (pile, message) => {
    message.expect('type', 'timestamp');
    const type = message.text('type', 50) ?? '';
    const detail = [type, message.text('techInfo', 255)].filter(Boolean).join(' · ');
    if (ALARMING.test(type)) await pile.trouble({ kind: 'security', detail, isOver: false });
    return {};
  },
);

/** We know no vendor's extensions. The message is only kept in the message log. */
export const dataTransfer = handle<{ vendorId: string; messageId: string; data: unknown }, object>(
  ['vendorId', 'messageId', 'data'],
  async () => ({ status: 'UnknownVendorId' }),
);

const ACCEPTED_FOR_LATER: Record<string, Text> = {
  scheduled: { zh: '桩将在本次充电结束后执行', en: 'The pile will do it once its charge ends' },
  rebootrequired: { zh: '重启后生效', en: 'It takes effect after a restart' },
};

/** Like `outcomeOf`, for the commands that have more than one way to say yes. */
export function maintenanceOutcome(answer: Answer): CommandOutcome {
  const outcome = outcomeOf(answer);
  const word = outcome.detail?.toLowerCase() ?? '';
  if (Object.hasOwn(ACCEPTED_FOR_LATER, word))
    return { status: 'accepted', isForLater: true, problem: ACCEPTED_FOR_LATER[word] };
  return ['unlocked', 'acceptedcanceled', 'emptyresultset'].includes(word) ? { status: 'accepted' } : outcome;
}

export const NOT_IN_OCPP: CommandOutcome = {
  status: 'rejected',
  problem: { zh: 'OCPP 没有这条指令', en: 'OCPP has no such command' },
};
