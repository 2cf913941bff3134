import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { MINUTE_MS, minuteText } from '../../../calendar/business-time';
import type * as api from '../../../contract/firmware/campaigns';
import type { CampaignPileState } from '../../../contract/firmware/campaigns';
import { CAMPAIGN_PILE_STATES, type Campaign } from '../../../contract/firmware/campaigns';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type { Actor } from '../../kernel/actor';
import { SYSTEM, seesEverything } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found, Refusal } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, contains, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { liveStatus } from '../piles/queries';
import { isInWindow } from './progress';

export type NamedCampaign = Row<'campaigns'> & Pick<Row<'firmwareImages'>, 'model' | 'firmware'>;

export function namedCampaigns(db: Db) {
  return db
    .selectFrom('campaigns')
    .innerJoin('firmwareImages', 'firmwareImages.id', 'campaigns.imageId')
    .selectAll('campaigns')
    .select(['model', 'firmware']);
}

function pilesOfCampaigns(db: Db, actor: Actor) {
  return db
    .selectFrom('campaignPiles')
    .innerJoin('piles', 'piles.id', 'campaignPiles.pileId')
    .where(mayRead.piles(actor));
}

/** A campaign is seen by whoever sees one of its piles. */
function visibleCampaigns(db: Db, actor: Actor) {
  const own = pilesOfCampaigns(db, actor).select('pileId').where(sql<SqlBool>`"campaignId" = campaigns.id`);
  return namedCampaigns(db).where((eb) => (seesEverything(actor) ? eb.lit(true) : eb.exists(own)));
}

export async function findCampaign(db: Db, actor: Actor, id: number): Promise<NamedCampaign> {
  return found(await visibleCampaigns(db, actor).where('campaigns.id', '=', id).executeTakeFirst());
}

export async function countStates(db: Db, actor: Actor, campaignId: number): Promise<Campaign['counts']> {
  const rows = await pilesOfCampaigns(db, actor)
    .select(['state', sql<number>`count(*)`.as('piles')])
    .where('campaignId', '=', campaignId)
    .groupBy('state')
    .execute();
  const countOf = (state: CampaignPileState): number => rows.find((row) => row.state === state)?.piles ?? 0;
  return Object.fromEntries(CAMPAIGN_PILE_STATES.map((state) => [state, countOf(state)])) as Campaign['counts'];
}

const totalOf = (counts: Campaign['counts']): number => Object.values(counts).reduce((sum, count) => sum + count);

/** A campaign is steered as a whole, so not by someone who sees only part of it. */
async function seesAllPiles(db: Db, actor: Actor, campaignId: number, seen: Campaign['counts']): Promise<boolean> {
  return seesEverything(actor) || totalOf(seen) === totalOf(await countStates(db, SYSTEM, campaignId));
}

export async function checkSeesAllPiles({ tx, actor }: Change, campaignId: number): Promise<void> {
  if (await seesAllPiles(tx, actor, campaignId, await countStates(tx, actor, campaignId))) return;
  throw new Refusal(403, 'notAllPilesInScope', {
    zh: '这次升级还包含你看不到的桩，请联系总部处理',
    en: 'This campaign includes piles that you cannot see. Ask head office',
  });
}

function standingOf(campaign: NamedCampaign, { sent }: Campaign['counts'], zone: string): Text {
  const { status, wave, waveDoneAtMs, restMinutes, windowFrom, maxFailedPercent } = campaign;
  const when = minuteText(campaign.changedAtMs, zone);
  if (status === 'halted') {
    return {
      zh: `${when} 在第 ${wave} 批自动停止：失败或未回连的桩超过了 ${maxFailedPercent}%`,
      en: `Halted by itself in wave ${wave}, at ${when}: over ${maxFailedPercent}% failed or did not come back`,
    };
  }
  if (status === 'paused') return { zh: `${when} 起暂停`, en: `Paused since ${when}` };
  if (status !== 'running') return { zh: `${when} 结束`, en: `Ended at ${when}` };
  if (sent) return { zh: `第 ${wave} 批：${sent} 台正在升级`, en: `Wave ${wave}: ${sent} updating` };
  if (waveDoneAtMs !== null) {
    const until = minuteText(waveDoneAtMs + restMinutes * MINUTE_MS, zone);
    return { zh: `第 ${wave} 批已完成，观察到 ${until}`, en: `Wave ${wave} is done. Watching it until ${until}` };
  }
  return isInWindow(campaign, zone, Date.now())
    ? { zh: `第 ${wave} 批：等待在线且空闲的桩`, en: `Wave ${wave}: waiting for piles that are online and idle` }
    : { zh: `第 ${wave} 批：等到 ${windowFrom} 再发送`, en: `Wave ${wave}: waiting for ${windowFrom}` };
}

async function showCampaign({ db, actor, zone, language }: View, campaign: NamedCampaign): Promise<Campaign> {
  const counts = await countStates(db, actor, campaign.id);
  const total = totalOf(counts);
  return {
    ...campaign,
    counts,
    total,
    isSeenWhole: await seesAllPiles(db, actor, campaign.id, counts),
    standing: standingOf(campaign, counts, zone)[language],
    // The last of them would tell how many piles the reader cannot see.
    waveEnds: JSON.parse(campaign.waveEnds).map((end: number) => Math.min(end, total)),
    createdAt: isoOf(campaign.createdAtMs),
  };
}

export function listCampaigns(view: View, input: Given<typeof api.listCampaigns>): Promise<Page<Campaign>> {
  return paginate(visibleCampaigns(view.db, view.actor).where(allOf(equals('status', input.status))), input, {
    newestFirst: ['campaigns.id'],
    show: (row) => showCampaign(view, row),
  });
}

export async function getCampaign(view: View, id: number): Promise<Campaign> {
  return showCampaign(view, await findCampaign(view.db, view.actor, id));
}

export function listCampaignPiles(
  { db, actor, language }: View,
  input: Given<typeof api.listCampaignPiles>,
): Promise<OutputOf<typeof api.listCampaignPiles>> {
  const piles = pilesOfCampaigns(db, actor)
    .selectAll('campaignPiles')
    .select(['piles.id', 'code as pileCode', 'firmware as firmwareNow', liveStatus.as('status')])
    .where('campaignId', '=', input.campaignId)
    .where(allOf(equals('state', input.state), input.pileCode && contains('code', input.pileCode)));
  return paginate(piles, input, {
    newestFirst: [sql`coalesce("sentAtMs", 0)`, 'pileId'],
    show: (row) => ({ ...row, problem: row.problem && JSON.parse(row.problem)[language], sentAt: isoOf(row.sentAtMs) }),
  });
}
