import { createHash } from 'node:crypto';
import type { BodyOf } from '../../../wire/ykc-fields';
import type { ReceivedFrame } from '../../../wire/ykc-frames';
import * as ykc from '../../../wire/ykc-messages';
import type { CommandOutcome } from '../port';
import type { Handled, Session } from './session';

type Model = Partial<ykc.BillingModel> & { model: string };

/** Today's prices. A pile with no model must not charge, so one with no tariff gets a model of zeros. */
async function modelOf({ port }: Session): Promise<Model> {
  const table = await port.priceTable();
  const slots = (table?.halfHours ?? Array(48).fill('flat')).map((band) => ykc.YKC_BANDS.indexOf(band));
  const content = { ...table?.prices, slots };
  // The model's number is a hash of its content, so it shows when a pile holds other prices, whoever sent them.
  const digest = createHash('sha256').update(ykc.setModel.encode(content)).digest().readUInt32BE();
  return { ...content, model: String((digest % 9999) + 1).padStart(4, '0') };
}

export async function checkModel(
  session: Session,
  { model }: BodyOf<typeof ykc.modelCheck>,
  frame: ReceivedFrame,
): Promise<Handled> {
  session.model = model;
  const differs = model !== (await modelOf(session)).model;
  return { reply: session.reply(frame, ykc.modelCheckReply, { model, differs: +differs }) };
}

export async function sendModel(session: Session, _request: unknown, frame: ReceivedFrame): Promise<Handled> {
  const model = await modelOf(session);
  session.model = model.model;
  return { reply: session.reply(frame, ykc.modelReply, model) };
}

function isCharging({ guns }: Session): boolean {
  return [...guns.values()].some(({ charging }) => charging);
}

async function push(session: Session, model: Model): Promise<CommandOutcome> {
  const answer = await session.ask(ykc.setModel, model, ykc.setModelReply);
  if (!answer) return { status: 'unknown' };
  if (answer.done) session.model = model.model;
  return { status: answer.done ? 'accepted' : 'rejected' };
}

/** Sends new prices after a tariff was edited or a season began. A charge keeps the prices that it began with. */
export async function pushModelIfStale(session: Session): Promise<void> {
  if (isCharging(session)) return;
  const model = await modelOf(session);
  if (model.model !== session.model) void push(session, model);
}

export async function pushModel(session: Session): Promise<CommandOutcome> {
  if (!isCharging(session)) return push(session, await modelOf(session));
  return {
    status: 'rejected',
    problem: {
      zh: '此桩正在充电，结束后会自动下发',
      en: 'The pile is charging. Its prices follow once it has finished',
    },
  };
}
