import type { CommandOutcome, MaintenanceCommand, PileCommand, RemoteStart, ScheduleCommand } from '../port';
import type { Charger, ChargingCalls, Profile } from './charging-calls';
import type { Dialect, Peer } from './dialect';
import { usualForm, withFallbacks } from './fallbacks';
import { clearSchedule, liftLimit, liftOf, ratesOf, setSchedule } from './profiles';
import { setLimit } from './supply-limits';

/** A version's `send`, from its way of wording the calls. */
export function commandSender(
  calls: ChargingCalls,
  maintain: (pile: Peer, command: MaintenanceCommand, traits: Charger['traits']) => Promise<CommandOutcome>,
): Dialect['send'] {
  return async (pile, command: PileCommand, traits) => {
    const charger = { pile, calls, traits };
    switch (command.action) {
      case 'start':
        return start(charger, command);
      case 'stop':
        return calls.stop(pile, command);
      case 'setSchedule':
        return setSchedule(charger, command);
      case 'clearSchedule':
        return clearSchedule(charger);
      case 'setLimit':
        return setLimit(charger, command);
      case 'liftLimit':
        return liftLimit(charger, command, await ratesOf(charger, command.ratedW));
      case 'startUnlimited':
        return startUnlimited(charger, command);
      default:
        return maintain(pile, command, traits);
    }
  };
}

function start({ pile, calls, traits }: Charger, remote: RemoteStart, profile?: Profile): Promise<CommandOutcome> {
  const cards = remote.ownerCards.filter(({ tag }) => tag.length <= calls.maxTagLength);
  // With several connectors, a start that names none could charge the wrong car.
  const mayOmitConnector = traits.hasOneConnector && remote.connector === 1;
  return withFallbacks(
    traits,
    [cards.length > 0 && 'startWithOwnerCard', mayOmitConnector && 'startWithoutConnector'],
    async (uses) => {
      const connector = mayOmitConnector && uses('startWithoutConnector') ? undefined : remote.connector;
      const call = { connector, tag: remote.tag, profile };
      let outcome: CommandOutcome | undefined;
      for (const card of uses('startWithOwnerCard') ? cards : []) {
        // Before the call, because the charge can overtake the answer.
        const takeBack = pile.expectCard(card, remote);
        outcome = await calls.start(pile, { ...call, card });
        if (outcome.status !== 'rejected') break;
        takeBack();
      }
      return outcome ?? calls.start(pile, call);
    },
  );
}

async function startUnlimited(
  charger: Charger,
  { ratedW, open, ...remote }: Extract<ScheduleCommand, { action: 'startUnlimited' }>,
): Promise<CommandOutcome> {
  const { traits } = charger;
  const rates = await ratesOf(charger, ratedW);
  const started = await withFallbacks(traits, ['startThenLift'], (uses) =>
    start(charger, remote, uses('startThenLift') ? undefined : liftOf(remote.connector, rates, usualForm(traits))),
  );
  if (started.status === 'rejected' && open) {
    // The open charge may be running after all, and held back by nothing but the schedule.
    const lifted = await liftLimit(charger, open, rates);
    if (lifted.status !== 'accepted') return started;
    const problem = { zh: '已解除限制，但桩没有接受启动', en: 'The limit is lifted, but the pile refused the start' };
    return { status: 'accepted', leftOut: 'start', problem, detail: started.detail };
  }
  const isLiftDue = started.status === 'accepted' && traits.workarounds.has('startThenLift');
  return isLiftDue ? { ...started, leftOut: 'lift' } : started;
}
