import { Command, InvalidArgumentError, Option } from 'commander';
import { HOUR_MS, MINUTE_MS } from '../calendar/business-time';
import { MAX_TAG_LENGTH } from './ocpp16/messages';
import { PROTOCOLS, type Protocol } from './protocols';
import { type Simulation, simulate } from './simulation';
import { FAULTS, type Fault } from './uplink';

interface Flags {
  protocol: Protocol;
  url: string;
  code: string;
  count: number;
  key?: string;
  card?: string;
  power: number;
  energy?: number;
  ago: number;
  interval: number;
  meter: number;
  fault?: Fault;
  recover?: number;
  idle?: boolean;
  once?: boolean;
}

/** Unless told how much, the first charge is short enough to watch, and one started by the server is a real one. */
const FIRST_CHARGE_MS = 30_000;
const REMOTE_CHARGE_WH = 30_000;

const EXAMPLES = `
Examples:
  homepile simulate --code HB001 --key KEY                        a half-minute charge, then wait for commands
  homepile simulate --code HB001 --key KEY --energy 30 --ago 300  a whole evening's charge, at once
  homepile simulate --code 'SIM###' --count 200 --key KEY         SIM001 to SIM200`;

export function simulateCommand(): Command {
  return new Command('simulate')
    .description('run virtual piles against a server')
    .requiredOption('--code <code>', "the pile's code; with --count, a run of # stands for its number")
    .addOption(new Option('--key <key>', "the pile's key").env('PILE_KEY'))
    .addOption(new Option('--protocol <name>', 'what the piles speak').choices(PROTOCOLS).default('ocpp1.6'))
    .option('--url <address>', 'where piles connect; tcp://host:port for YKC', socketUrl, 'ws://127.0.0.1:9999/ocpp')
    .option('--count <n>', 'how many piles', numberIn(1, 20_000, 'whole number'), 1)
    .option('--card <tag>', 'the card to show (default: none, the charge starts on plugging in)', cardTag)
    .option('--power <kW>', 'charging power, at most what the pile is registered with', numberIn(0.5, 400), 7)
    .option('--energy <kWh>', "what the car needs (default: half a minute's worth)", numberIn(0.001, 1000))
    .option('--ago <minutes>', 'plug in this long ago, and report it all now', numberIn(0, 10_080), 0)
    .option('--interval <seconds>', 'time between meter readings', numberIn(1, 3600), 5)
    .option('--meter <kWh>', 'what the meter shows at first', numberIn(0, 1_000_000), 1000)
    .addOption(new Option('--idle', 'do not charge until the server says so').conflicts('ago'))
    .addOption(
      new Option('--fault <kind>', 'report this fault at every interval, instead of charging')
        .choices(FAULTS)
        .conflicts(['ago', 'once']),
    )
    .option('--recover <seconds>', 'with --fault, recover after this long', numberIn(1, 86_400))
    .option('--once', 'exit when the first charge is stored')
    .addHelpText('after', EXAMPLES)
    .action(run);
}

async function run(flags: Flags, command: Command): Promise<void> {
  if (flags.count > 1 && !flags.code.includes('#')) {
    command.error("error: with --count, --code needs # where the number goes, such as 'SIM###'");
  }
  if (flags.recover && !flags.fault) command.error('error: --recover needs --fault');
  const simulation = simulationOf(flags);
  const problem = problemWith(simulation);
  if (problem) command.error(`error: ${problem}`);
  const piles = flags.count === 1 ? simulation.codes[0] : `${flags.count} piles`;
  console.log(`Connecting ${piles} to ${simulation.url}. Ctrl-C stops.`);

  // The listeners stay, because a terminal and a parent process may each pass on the same Ctrl-C.
  const interrupted = new Promise<void>((resolve) => {
    process.on('SIGINT', () => resolve()).on('SIGTERM', () => resolve());
  });
  if (!(await simulate(simulation, console.log, interrupted))) process.exitCode = 1;
}

function problemWith({ protocol, url, codes, firstCar }: Simulation): string | undefined {
  const isTcp = /^tcp:/i.test(url);
  if (protocol !== 'ykc') return isTcp ? 'a tcp:// address needs --protocol ykc' : undefined;
  if (!isTcp) return 'YKC needs --url tcp://host:port, with the YKC_PORT of the server';
  if (!codes.every((code) => /^\d{14}$/.test(code))) return 'a YKC code has 14 digits';
  return /^[\da-f]{0,16}$/i.test(firstCar?.tag ?? '') ? undefined : 'a YKC card has up to 16 hex digits';
}

function simulationOf(flags: Flags): Simulation {
  const powerW = Math.round(flags.power * 1000);
  const needWh = flags.energy && Math.round(flags.energy * 1000);
  const agoMs = Math.round(flags.ago * MINUTE_MS);
  const firstNeedWh = needWh ?? Math.ceil((powerW * Math.max(FIRST_CHARGE_MS, agoMs * 0.9)) / HOUR_MS);
  const codes = Array.from({ length: flags.count }, (_, index) =>
    flags.code.replace(/#+/, (digits) => String(index + 1).padStart(digits.length, '0')),
  );
  // A charger's screen shows the whole address, and that is what people paste.
  const url = flags.url.replace(/\/([^/]+)\/?$/, (ending, last) => (last === flags.code ? '' : ending));
  return {
    protocol: flags.protocol,
    url,
    codes,
    key: flags.key,
    meterWh: Math.round(flags.meter * 1000),
    sampleMs: Math.round(flags.interval * 1000),
    trouble: flags.fault && { fault: flags.fault, lastsMs: (flags.recover ?? Number.POSITIVE_INFINITY) * 1000 },
    firstCar: flags.idle || flags.fault ? undefined : { tag: flags.card, needWh: firstNeedWh, powerW },
    agoMs,
    waitingCar: { needWh: needWh ?? REMOTE_CHARGE_WH, powerW },
    once: flags.once ?? false,
  };
}

function numberIn(min: number, max: number, kind: 'number' | 'whole number' = 'number'): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : Number.NaN;
    if (value >= min && value <= max && (kind === 'number' || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`It must be a ${kind} from ${min} to ${max}.`);
  };
}

function socketUrl(text: string): string {
  const url = text.replace(/^http/i, 'ws');
  if (/^(wss?:\/\/[^#?]+|tcp:\/\/[^#?/]+:\d+)$/i.test(url) && URL.canParse(url)) return url;
  throw new InvalidArgumentError('It must be an address such as ws://127.0.0.1:9999/ocpp.');
}

function cardTag(text: string): string {
  if (text.length >= 1 && text.length <= MAX_TAG_LENGTH) return text;
  throw new InvalidArgumentError(`OCPP 1.6 allows a card 1 to ${MAX_TAG_LENGTH} characters.`);
}
