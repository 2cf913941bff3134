import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import type * as api from '../../../contract/firmware/campaigns';
import type { CampaignStatus } from '../../../contract/firmware/campaigns';
import { waveEndsOf } from '../../../contract/firmware/campaigns';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Change } from '../../kernel/change';
import { Refusal, referred } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { among, anyOf, countWhere } from '../../platform/db/conditions';
import type { Row } from '../../platform/db/database';
import { cancelCommands } from '../commands/queue';
import type { HttpAddress } from '../connections/address';
import { chosenPiles } from '../piles/choice';
import { findImage } from './images';
import { plainVersion } from './progress';
import { checkSeesAllPiles, findCampaign } from './queries';
import { UNENDED } from './tables';

type Reach = Given<typeof api.previewCampaign>;

export function runsVersion(firmware: string): Expression<SqlBool> {
  return sql`ltrim(lower(coalesce(piles.firmware, '')), 'v') = ${plainVersion(firmware)}`;
}

/** YKC piles fetch only by FTP. OCPP piles fetch our file. */
export function canFetch({ fileId, ftpUrl }: Row<'firmwareImages'>): Expression<SqlBool> {
  return anyOf(
    ...(fileId ? [sql<SqlBool>`piles.protocol != 'ykc'`] : []),
    ...(ftpUrl ? [sql<SqlBool>`piles.protocol = 'ykc'`] : []),
  );
}

const isInACampaign = sql<SqlBool>`exists (
  select 1 from "campaignPiles" join campaigns on campaigns.id = "campaignId"
  where "pileId" = piles.id and state in ('waiting', 'sent') and ${among('campaigns.status', UNENDED)})`;

/** The model's piles within reach, and for each whether it is taken or why not. */
async function pilesWithin(view: Pick<View, 'db' | 'actor' | 'zone'>, reach: Reach) {
  const image = referred('imageId', await findImage(view.db, view.actor, reach.imageId));
  const filter = {
    model: image.model,
    retired: false,
    firmware: reach.firmware ?? undefined,
    regionCode: reach.regionCode ?? undefined,
    clientId: reach.clientId ?? undefined,
  };
  const standing = sql<string>`case when ${runsVersion(image.firmware)} then 'upToDate'
    when ${isInACampaign} then 'inAnother' when ${canFetch(image)} then 'piles' else 'cannotFetch' end`;
  return { image, standing, piles: chosenPiles(view, { filter }) };
}

export async function previewCampaign(
  view: View,
  reach: Reach,
  address: HttpAddress,
): Promise<OutputOf<typeof api.previewCampaign>> {
  const { piles, standing } = await pilesWithin(view, reach);
  const names = ['piles', 'upToDate', 'inAnother', 'cannotFetch'] as const;
  const counts = piles.select(names.map((name) => countWhere(sql`${standing} = ${name}`).as(name)));
  return { ...(await counts.executeTakeFirstOrThrow()), ...address };
}

export async function startCampaign(
  { tx, actor, zone, atMs, audit }: Change,
  input: Given<typeof api.startCampaign>,
  baseUrl: string,
): Promise<{ id: number }> {
  const { image, standing, piles } = await pilesWithin({ db: tx, actor, zone }, input);
  const taken = piles.where(sql<SqlBool>`${standing} = 'piles'`);
  const { total } = await taken.select(sql<number>`count(*)`.as('total')).executeTakeFirstOrThrow();
  if (!total) throw new Refusal(409, 'noPileMatches', { zh: '没有需要升级的充电桩', en: 'No pile needs this image' });
  const { waves, firmware: _firmware, regionCode: _region, clientId: _client, ...pace } = input;
  const campaign = await tx
    .insertInto('campaigns')
    .values({
      ...pace,
      baseUrl,
      waveEnds: JSON.stringify(waveEndsOf(waves, total)),
      status: 'running',
      createdBy: actor.name,
      createdAtMs: atMs,
      changedAtMs: atMs,
      judgedFromMs: atMs,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  await tx
    .insertInto('campaignPiles')
    .columns(['campaignId', 'pileId'])
    .expression(taken.select([sql.lit(campaign.id).as('campaignId'), 'piles.id']))
    .execute();
  audit({ subject: `${image.model} ${image.firmware}`, detail: { ...input, piles: total } });
  return campaign;
}

/** Whatever ends its sending also withdraws the commands that have not left yet. */
export async function setStatus({ tx, atMs }: Change, id: number, status: CampaignStatus): Promise<void> {
  await tx.updateTable('campaigns').set({ status, changedAtMs: atMs }).where('id', '=', id).execute();
  if (status === 'running') return;
  const sent = tx
    .selectFrom('campaignPiles')
    .select('commandId')
    .where('campaignId', '=', id)
    .where('state', '=', 'sent');
  await cancelCommands(
    tx,
    (await sent.execute()).flatMap(({ commandId }) => commandId ?? []),
  );
}

async function steer(change: Change, id: number, from: CampaignStatus[], to: CampaignStatus): Promise<void> {
  const { model, firmware, status } = await findCampaign(change.tx, change.actor, id);
  await checkSeesAllPiles(change, id);
  if (!from.includes(status))
    throw new Refusal(409, 'campaignState', {
      zh: '这次升级的状态已经变了',
      en: 'This campaign has moved on meanwhile',
    });
  await setStatus(change, id, to);
  change.audit({ subject: `${model} ${firmware}` });
}

export function pauseCampaign(change: Change, id: number): Promise<void> {
  return steer(change, id, ['running'], 'paused');
}

export function cancelCampaign(change: Change, id: number): Promise<void> {
  return steer(change, id, UNENDED, 'cancelled');
}

export const UNSENT = {
  state: 'waiting',
  wave: null,
  commandId: null,
  token: null,
  sentAtMs: null,
  problem: null,
} as const;

export async function resumeCampaign(change: Change, { id, retry }: Given<typeof api.resumeCampaign>): Promise<void> {
  const { tx, atMs } = change;
  // After a mere pause, failures go on counting.
  await tx
    .updateTable('campaigns')
    .set({ judgedFromMs: atMs })
    .where('id', '=', id)
    .where('status', '=', 'halted')
    .execute();
  await steer(change, id, ['paused', 'halted'], 'running');
  if (!retry) return;
  await tx
    .updateTable('campaignPiles')
    .set(UNSENT)
    .where('campaignId', '=', id)
    .where('state', 'in', ['failed', 'lost'])
    .execute();
  await tx.updateTable('campaigns').set({ waveDoneAtMs: null }).where('id', '=', id).execute();
}
