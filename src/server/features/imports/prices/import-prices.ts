import { createHash } from 'node:crypto';
import { type PriceImport, PriceImportOptions } from '../../../../contract/imports/prices';
import type { Language } from '../../../../contract/kernel/text';
import type { App } from '../../../kernel/app';
import { validate } from '../../../kernel/validate';
import type { View } from '../../../kernel/view';
import { figuresChanged } from '../../corrections/effect';
import { storeTimeline } from '../../tariffs/store-timeline';
import type { ImportRequest } from '../import-file';
import { parseInThread } from '../reading/in-thread';
import type { PriceSheet } from '../reading/prices';
import { describeRemarks } from '../reading/row';
import { type PricePlan, planPrices } from './plan-prices';

type Request = Omit<ImportRequest, 'kind'>;

function receive(
  { zone }: View,
  { queue, receiveFile, callerGone }: Request,
): Promise<{ sheet: PriceSheet; shown: string | undefined }> {
  queue.checkRoom();
  return queue.track(async (stopping) => {
    const { bytes, fields } = await receiveFile();
    const options = validate(
      PriceImportOptions,
      Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== '')),
    );
    const sheet = await queue.inTurn(() =>
      parseInThread({ kind: 'prices', bytes, options, zone }, stopping, callerGone),
    );
    return { sheet, shown: options.shown };
  });
}

function showPlan(sheet: PriceSheet, { outcomes }: PricePlan, language: Language): PriceImport {
  const rows = sheet.rows.map((parsed) => {
    const { isRejected = true, changes = [], remarks = [] } = outcomes.get(parsed.row) ?? {};
    const { tariff = '', effectiveOn = '' } = parsed.values ?? parsed.typed;
    const accepted = changes.length ? 'changed' : 'unchanged';
    return {
      row: parsed.row,
      outcome: isRejected ? 'rejected' : accepted,
      tariff,
      effectiveOn,
      changes: changes.map((change) => change[language]),
      reason: remarks.length
        ? describeRemarks({ kind: 'prices', headers: sheet.headers }, parsed, remarks)[language]
        : null,
    } satisfies PriceImport['rows'][number];
  });
  const digest = createHash('sha256')
    .update(JSON.stringify([sheet.rows, [...outcomes]]))
    .digest('base64url');
  return { ...sheet, notes: sheet.notes.map((note) => note[language]), rows, digest };
}

export async function previewPriceImport(view: View, request: Request): Promise<PriceImport> {
  const { sheet } = await receive(view, request);
  return showPlan(sheet, await planPrices(view.db, { zone: view.zone, atMs: Date.now() }, sheet), view.language);
}

/** Stores every row that is not rejected, in one transaction. */
export async function importPrices(app: App, view: View, request: Request): Promise<PriceImport> {
  const { sheet, shown } = await receive(view, request);
  return app.change(
    view.actor,
    async (change) => {
      const plan = await planPrices(change.tx, change, sheet);
      const result = showPlan(sheet, plan, view.language);
      if (shown !== undefined && shown !== result.digest) throw figuresChanged();
      for (const { tariff, versions, timeline } of plan.tariffs)
        await storeTimeline(change, tariff, versions, timeline);
      return result;
    },
    { chore: 'importing prices' },
  );
}
