import { canDo } from '../../../contract/commands/commands';
import type { Diagnosis } from '../../../contract/service-desk/diagnosis';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { findPile } from '../piles/find';
import { adviceOnFinding, titleOfFinding } from './finding-words';
import { factsOf } from './pile-facts';
import type { Finding } from './why-not-charging';
import { whyNotCharging } from './why-not-charging';

/** One finding for the pile where all its connectors have the same, and otherwise one for each. */
export function findingsIn({ pile, connectors }: Awaited<ReturnType<typeof factsOf>>): [number | null, Finding][] {
  const each = [...connectors].map(([number, facts]): [number, Finding] => [number, whyNotCharging(pile, facts)]);
  const areAlike = new Set(each.map(([, finding]) => JSON.stringify(finding))).size === 1;
  return areAlike ? each.slice(0, 1).map(([, finding]) => [null, finding]) : each;
}

export async function getDiagnosis(
  { db, actor, zone, language }: View,
  pileId: number,
): Promise<{ list: Diagnosis[] }> {
  const pile = found(await findPile(db, actor, pileId));
  const facts = await factsOf(db, zone, pile);
  const list = findingsIn(facts).map(([connector, finding]) => ({
    connector,
    finding: finding.name,
    title: titleOfFinding(finding, zone)[language],
    advice: adviceOnFinding(finding, zone)[language],
    isSlowed: finding.name === 'charging' && !!finding.slowed,
    // A YKC pile cannot be put in service from here, and a card needs an owner.
    cure:
      (finding.cure === 'putInService' && !canDo(pile, 'setAvailability')) ||
      ((finding.cure === 'addCard' || finding.cure === 'share') && pile.ownerId === null)
        ? null
        : finding.cure,
    workOrderId: (finding.cure === 'showRepair' && facts.pile.repairId) || null,
    tag: 'tag' in finding ? finding.tag : null,
    alarmId: ('alarmId' in finding && finding.alarmId) || null,
    incidentId: ('incidentId' in finding && finding.incidentId) || null,
  }));
  return { list };
}
