import { MINUTE_MS } from '../calendar/business-time';
import { narrate } from './narration';
import { startPile, type VirtualPile } from './pile';
import { dialFor, type Protocol } from './protocols';
import type { Fault, News } from './uplink';
import type { Visit } from './visit';

export interface Simulation {
  protocol: Protocol;
  url: string;
  codes: string[];
  key: string | undefined;
  meterWh: number;
  sampleMs: number;
  /** The car that plugs in once the pile is online, if any, and how long ago it is said to have done so. */
  firstCar: Visit | undefined;
  agoMs: number;
  waitingCar: Visit;
  trouble?: { fault: Fault; lastsMs: number } | undefined;
  /** Whether a pile leaves once its first charge is stored. */
  once: boolean;
}

const NAMEPLATE = { vendor: 'Homepile', model: 'Simulator' };
/** A pile remembers nothing between runs, so a charge in the past waits for the server to send any schedule. */
const SETTLE_MS = 1000;

/** Runs the piles until `stop` resolves or each has left. Resolves to whether all went well. */
export async function simulate(
  simulation: Simulation,
  print: (line: string) => void,
  stop: Promise<void>,
): Promise<boolean> {
  const outcomes = await Promise.all(simulation.codes.map((code) => runPile(simulation, code, print, stop)));
  return outcomes.every(Boolean);
}

async function runPile(
  { protocol, url, key, codes, firstCar, agoMs, once, trouble, ...options }: Simulation,
  code: string,
  print: (line: string) => void,
  stop: Promise<void>,
): Promise<boolean> {
  const say = (line: string): void => print(`${new Date().toTimeString().slice(0, 8)} ${code} ${line}`);
  let [arriving, lastLine, wentWell] = [firstCar, '', true];
  let leave = (): void => {};
  const left = new Promise<void>((resolve) => {
    leave = resolve;
  });

  function onNews(news: News): void {
    // A fleet's readings, or a backlog's, would drown everything else.
    const isLive = news.kind === 'sampled' && Date.now() - news.atMs < Math.min(options.sampleMs, MINUTE_MS);
    const line = narrate(news, isLive && codes.length === 1);
    if (line && line !== lastLine) say(line);
    lastLine = line ?? lastLine;

    if (news.kind === 'online' && arriving) {
      const car = arriving;
      if (agoMs) setTimeout(() => pile.plugIn(car, Date.now() - agoMs), SETTLE_MS).unref();
      else pile.plugIn(car);
      arriving = undefined;
    }
    const isRefused = news.kind === 'offline' && news.refused;
    const hasFailed = news.kind === 'cardRefused' || news.kind === 'discarded';
    if (isRefused || (once && hasFailed)) {
      wentWell = false;
      leave();
    }
    if (once && news.kind === 'confirmed' && news.event.kind === 'stopped') leave();
  }

  const pile = startPile(
    { ...options, onNews },
    dialFor(protocol, { url, code, key, nameplate: NAMEPLATE, ratedW: options.waitingCar.powerW }),
  );
  const faulting = trouble && keepReporting(pile, trouble, options.sampleMs);
  await Promise.race([left, stop]);
  clearInterval(faulting);
  pile.stopCharge('switchedOff');
  const unconfirmed = await pile.close();
  if (unconfirmed) say(`left with messages that the server never confirmed: ${unconfirmed}`);
  return wentWell && !unconfirmed;
}

function keepReporting(
  pile: VirtualPile,
  { fault, lastsMs }: NonNullable<Simulation['trouble']>,
  everyMs: number,
): NodeJS.Timeout {
  const untilMs = Date.now() + lastsMs;
  pile.setFault(fault);
  const timer = setInterval(() => {
    const isOver = Date.now() >= untilMs;
    pile.setFault(isOver ? undefined : fault);
    if (isOver) clearInterval(timer);
  }, everyMs);
  return timer;
}
