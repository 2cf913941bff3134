import type { Core } from '../../kernel/app';
import type { Db } from '../../platform/db/database';
import type { PilePort } from '../../protocols/port';
import { storeCardType, USUAL_CARD_TYPE } from '../commands/cards/card-types';
import { storeFileProgress } from '../commands/maintenance/file-transfers';
import { storeSettings } from '../commands/maintenance/pile-settings';
import { confirmWorkLimits } from '../commands/maintenance/work-limits';
import { isRemoteStartTag } from '../commands/start-stop';
import { expectCharge, expectedTags } from '../orders/intake/expected';
import type { LinkedPile } from '../piles/presence';
import { storeTrouble } from './connector-reports';

type SingleReports = Pick<
  PilePort,
  'expectCharge' | 'expectedTag' | 'trouble' | 'fileTransfer' | 'settings' | 'cardSeen' | 'confirmWorkLimits'
>;

/** On one connection. Some piles make up a new token for every charge. */
const MAX_TYPES_STORED = 100;

/** The part of the port that a fleet does not use all at once, and so is stored report by report. */
export function singleReports(
  { db, commit, hints }: Core,
  pile: LinkedPile,
  onStatus: () => void,
  storedTypes: Map<string, string> | undefined,
): SingleReports {
  let [cardTypes, typesStored] = [storedTypes, 0];
  async function store(topics: string[], work: (tx: Db, arrivedAtMs: number) => Promise<void>): Promise<void> {
    const arrivedAtMs = Date.now();
    await commit((tx) => work(tx, arrivedAtMs), { piles: () => [pile.id] });
    for (const topic of topics) hints.publish(topic, pile.departmentId);
  }

  return {
    expectCharge: (ref, tag) => store([], (tx) => expectCharge(tx, pile.id, ref, tag)),
    expectedTag: async (ref) => (await expectedTags(db, [[pile.id, ref]])).get(pile.id) ?? null,
    trouble: (trouble) =>
      store(['pile', 'alarm'], (tx, arrivedAtMs) => storeTrouble(tx, pile.id, trouble, arrivedAtMs)).then(onStatus),
    fileTransfer: (report) => store(['pileTransfer'], (tx) => storeFileProgress(tx, pile.id, report)),
    confirmWorkLimits: (limits) => store(['pileUpkeep'], (tx) => confirmWorkLimits(tx, pile.id, limits)),
    async cardSeen({ tag: shown, type }) {
      const tag = shown.toUpperCase();
      const isKnown = type === (cardTypes?.get(tag) ?? USUAL_CARD_TYPE);
      if (isKnown || isRemoteStartTag(tag) || typesStored >= MAX_TYPES_STORED) return;
      await store([], (tx) => storeCardType(tx, pile.id, { tag, type }));
      cardTypes = (cardTypes ?? new Map()).set(tag, type);
      typesStored++;
    },
    settings: (settings) => store(['pileSetting'], (tx) => storeSettings(tx, pile.id, settings)),
  };
}
