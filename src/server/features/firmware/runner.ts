import { randomBytes } from 'node:crypto';
import type { RawBuilder, SqlBool, Updateable } from 'kysely';
import { sql } from 'kysely';
import { MINUTE_MS } from '../../../calendar/business-time';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import { mayCall } from '../../../contract/kernel/access';
import { maySee, SYSTEM } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import { findRecord } from '../../kernel/records';
import { found } from '../../kernel/refusal';
import type { Job } from '../../platform/background';
import { repeat } from '../../platform/background';
import { among, anyOf } from '../../platform/db/conditions';
import type { Db, Row, Tables } from '../../platform/db/database';
import { notifyUser } from '../accounts/notices/notify';
import { staffWithRights } from '../accounts/rights';
import { queueCommand } from '../commands/queue';
import { isIdle } from '../piles/charging';
import { isInService } from '../piles/filters';
import { canFetch, runsVersion, setStatus, UNSENT } from './campaigns';
import { downloadAddress } from './downloads';
import { hasFailedTooOften, isInWindow, judgeAttempt, NOT_BACK } from './progress';
import type { NamedCampaign } from './queries';
import { countStates, namedCampaigns } from './queries';
import { UNENDED } from './tables';

// All of a campaign's state is stored, so after a restart it carries on from where it was.

const ROUND_MS = 1000;
/** Long enough to reach a pile that is online, and short enough not to outlast the night's window by much. */
const COMMAND_LIFE_MS = MINUTE_MS;
const SENT_PER_ROUND = 50;
/** Over all of a long campaign, a late run of failures would not show. */
const JUDGED_PILES = 100;

type Values = Updateable<Tables['campaignPiles']>;
/** New values by pile. */
type Updates = Map<number, Values>;

function pilesOf(db: Db, { id }: NamedCampaign) {
  return db
    .selectFrom('campaignPiles')
    .innerJoin('piles', 'piles.id', 'campaignPiles.pileId')
    .where('campaignId', '=', id);
}

/** What has become of the piles that were sent the image. Time in which no server ran does not count against them. */
async function outcomes(db: Db, campaign: NamedCampaign, upSinceMs: number): Promise<Updates> {
  const isOverdue = (fromMs: number, limitMs: number): boolean => Date.now() - Math.max(fromMs, upSinceMs) > limitMs;
  const attempts = await pilesOf(db, campaign)
    .leftJoin('commands', 'commands.id', 'campaignPiles.commandId')
    .leftJoin('pileTransfers', (join) =>
      join.onRef('pileTransfers.pileId', '=', 'piles.id').onRef('pileTransfers.commandId', '=', 'commands.id'),
    )
    .select(['piles.id', 'state', 'sentAtMs', 'campaignPiles.firmwareBefore', 'firmware as firmwareNow', 'linkId'])
    .select([
      'commands.status as commandStatus',
      'commands.problem as commandProblem',
      'commands.detail as commandDetail',
    ])
    .select(['stage', 'pileTransfers.detail as stageDetail'])
    .where('state', 'in', ['sent', 'lost'])
    .$narrowType<{ sentAtMs: number }>()
    .execute();
  const updates: Updates = new Map();
  for (const attempt of attempts) {
    const facts = { ...attempt, isOnline: attempt.linkId !== null };
    const { state, problem } = judgeAttempt(facts, campaign, (limitMs) => isOverdue(attempt.sentAtMs, limitMs));
    if (state === attempt.state || (attempt.state === 'lost' && !facts.isOnline) || state === 'sent') continue;
    updates.set(
      attempt.id,
      state === 'waiting' ? UNSENT : { state, problem: problem ? JSON.stringify(problem) : null },
    );
  }
  return updates;
}

/** A bad image may boot once and then die, so a wave's piles must also stay online until the next wave begins. */
async function droppedSince(db: Db, campaign: NamedCampaign, upSinceMs: number): Promise<Updates> {
  const goneSinceMs = Date.now() - campaign.returnMinutes * MINUTE_MS;
  if (campaign.waveDoneAtMs === null || campaign.status !== 'running' || upSinceMs > goneSinceMs) return new Map();
  const gone = await pilesOf(db, campaign)
    .select('piles.id')
    .where('state', '=', 'updated')
    .where('wave', '=', campaign.wave)
    .where('linkId', 'is', null)
    .where('lastSeenAtMs', '<', goneSinceMs)
    .execute();
  return new Map(gone.map(({ id }) => [id, { state: 'lost', problem: JSON.stringify(NOT_BACK) }]));
}

/** An image may also boot and break the pile. What a person or the network causes does not count against it. */
async function faultedSince(db: Db, campaign: NamedCampaign): Promise<Updates> {
  if (campaign.status !== 'running') return new Map();
  const faulted = await pilesOf(db, campaign)
    .innerJoin('alarms', 'alarms.pileId', 'piles.id')
    .select(['piles.id', 'cause'])
    .where('state', '=', 'updated')
    .where('wave', '=', campaign.wave)
    .where('alarms.kind', '=', 'fault')
    .where('alarms.endedAtMs', 'is', null)
    .where('cause', 'not in', ['emergencyStop', 'weakSignal', 'security'])
    .whereRef('alarms.raisedAtMs', '>=', 'sentAtMs')
    .execute();
  return new Map(
    faulted.map(({ id, cause }) => {
      const { zh, en } = ALARM_CAUSES[cause].name;
      return [
        id,
        {
          state: 'failed',
          problem: JSON.stringify({ zh: `升级后出现故障：${zh}`, en: `A fault since the update: ${en}` }),
        },
      ];
    }),
  );
}

async function storeUpdates(tx: Db, campaignId: number, updates: Updates): Promise<void> {
  for (const [pileId, values] of updates)
    await tx
      .updateTable('campaignPiles')
      .set(values)
      .where('campaignId', '=', campaignId)
      .where('pileId', '=', pileId)
      .execute();
}

/** Why a waiting pile no longer needs the image, or null. */
function reasonToSkip(image: Row<'firmwareImages'>): RawBuilder<string | null> {
  const words = (zh: string, en: string): string => JSON.stringify({ zh, en });
  return sql`case
    when not ${isInService} then ${words('已退役', 'It has been retired')}
    when coalesce(piles.model, '') != ${image.model} or not ${canFetch(image)} then ${words('已换成其他设备', 'It is another device now')}
    when ${runsVersion(image.firmware)} then ${words('已是此版本', 'It runs this version already')} end`;
}

async function sendTo(change: Change, campaign: NamedCampaign, baseUrl: string, most: number): Promise<void> {
  const { tx, atMs } = change;
  const image = found(await findRecord(tx, 'firmwareImages', campaign.imageId));
  const piles = await readyPiles(tx, campaign, image).limit(most).execute();
  const updates: Updates = new Map();
  for (const { id: pileId, protocol, firmware: firmwareBefore, skipped } of piles) {
    if (skipped) {
      updates.set(pileId, { state: 'skipped', problem: skipped });
      continue;
    }
    const token = randomBytes(16).toString('hex');
    const source =
      protocol === 'ykc'
        ? { url: image.ftpUrl ?? '' }
        : {
            url: downloadAddress(baseUrl, token, image.fileName ?? ''),
            certificate: image.certificate ?? undefined,
            signature: image.signature ?? undefined,
          };
    const request = { action: 'updateFirmware', ...source, onlyIfIdle: true } as const;
    const command = await queueCommand(change, { pileId, by: campaign.createdBy }, request, {
      lifeMs: COMMAND_LIFE_MS,
    });
    updates.set(pileId, {
      state: 'sent',
      wave: campaign.wave,
      commandId: command.id,
      token,
      firmwareBefore,
      sentAtMs: atMs,
    });
  }
  await storeUpdates(tx, campaign.id, updates);
}

/** The waiting piles that can be sent the image now, or struck off. */
function readyPiles(db: Db, campaign: NamedCampaign, image: Row<'firmwareImages'>) {
  return pilesOf(db, campaign)
    .select(['piles.id', 'protocol', 'firmware', reasonToSkip(image).as('skipped')])
    .where('state', '=', 'waiting')
    .where(anyOf(isIdle, sql`${reasonToSkip(image)} is not null`));
}

async function halt(change: Change, campaign: NamedCampaign): Promise<void> {
  const { id, model, firmware } = campaign;
  await setStatus(change, id, 'halted');
  const text = {
    zh: `${model} 升级到 ${firmware} 已自动停止：失败的桩过多`,
    en: `The update of ${model} to ${firmware} has halted: too many piles failed`,
  };
  const places = await pilesOf(change.tx, campaign).select(['departmentId', 'clientId']).distinct().execute();
  for (const { id: userId, rights } of await staffWithRights(change.tx)) {
    if (
      mayCall(rights, 'manage:firmware') &&
      places.some((place) => maySee(rights, place.departmentId, place.clientId))
    )
      await notifyUser(change.tx, userId, 'notice', { text, link: `/operations/campaigns/${id}`, atMs: change.atMs });
  }
}

type Step = (change: Change) => Promise<unknown>;

/** What a running campaign should do next, if anything. */
async function nextStep(
  { db, zone, settings }: Runner,
  campaign: NamedCampaign,
  nowMs: number,
): Promise<Step | undefined> {
  const { id, wave, waveDoneAtMs } = campaign;
  const recent = await db
    .selectFrom('campaignPiles')
    .select('state')
    .where('campaignId', '=', id)
    .where('sentAtMs', '>=', campaign.judgedFromMs)
    .orderBy('sentAtMs', 'desc')
    .limit(JUDGED_PILES)
    .execute();
  if (
    hasFailedTooOften(
      recent.map(({ state }) => state),
      campaign.maxFailedPercent,
    )
  )
    return (change) => halt(change, campaign);

  const { waiting, sent, updated, failed, lost } = await countStates(db, SYSTEM, id);
  if (!waiting && !sent) return (change) => setStatus(change, id, 'finished');
  const set =
    (values: Updateable<Tables['campaigns']>): Step =>
    ({ tx }) =>
      tx.updateTable('campaigns').set(values).where('id', '=', id).execute();
  const room = JSON.parse(campaign.waveEnds)[wave - 1] - sent - updated - failed - lost;
  if (room <= 0) {
    if (sent) return undefined;
    if (waveDoneAtMs === null) return set({ waveDoneAtMs: nowMs });
    return nowMs - waveDoneAtMs >= campaign.restMinutes * MINUTE_MS
      ? set({ wave: wave + 1, waveDoneAtMs: null })
      : undefined;
  }
  const most = Math.min(room, campaign.atOnce - sent, SENT_PER_ROUND);
  if (most <= 0 || !isInWindow(campaign, zone, nowMs)) return undefined;
  const image = found(await findRecord(db, 'firmwareImages', campaign.imageId));
  if (!(await readyPiles(db, campaign, image).limit(1).executeTakeFirst())) return undefined;
  return (change) => sendTo(change, campaign, settings.publicUrl ?? campaign.baseUrl, most);
}

type Runner = Pick<App, 'db' | 'zone' | 'settings' | 'change'>;

async function runRound(runner: Runner, upSinceMs: number): Promise<void> {
  const { db, change } = runner;
  // One that has ended still learns what became of the piles that it had sent the image.
  const awaitsPiles = sql<SqlBool>`exists (select 1 from "campaignPiles" where "campaignId" = campaigns.id and state = 'sent')`;
  for (const campaign of await namedCampaigns(db)
    .where(anyOf(among('status', UNENDED), awaitsPiles))
    .execute()) {
    const updates = new Map([
      ...(await outcomes(db, campaign, upSinceMs)),
      ...(await droppedSince(db, campaign, upSinceMs)),
      ...(await faultedSince(db, campaign)),
    ]);
    // Someone may have steered it since it was read.
    const unlessSteered = (step: Step) =>
      change(
        SYSTEM,
        async (edit) => {
          const now = await namedCampaigns(edit.tx).where('campaigns.id', '=', campaign.id).executeTakeFirst();
          if (now?.changedAtMs === campaign.changedAtMs && now.status === campaign.status) await step(edit);
        },
        { chore: 'firmware campaigns' },
      );
    if (updates.size) await unlessSteered(({ tx }) => storeUpdates(tx, campaign.id, updates));
    const step = campaign.status === 'running' && (await nextStep(runner, campaign, Date.now()));
    if (step) await unlessSteered(step);
  }
}

/** It looks through the reader, because counting a large campaign must not hold up the piles. */
export function startCampaignRunner(app: App): Job {
  const upSinceMs = Date.now();
  return repeat(app.log, 'running firmware campaigns', ROUND_MS, () => runRound({ ...app, db: app.reader }, upSinceMs));
}
