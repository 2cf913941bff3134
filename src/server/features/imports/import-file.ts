import { IMPORT_FIELDS, type ImportKind } from '../../../contract/imports/import-fields';
import { IMPORTS, ImportOptions, type ImportPreview, type ImportResult } from '../../../contract/imports/imports';
import type { Language } from '../../../contract/kernel/text';
import { demand, refuseFirms, userIdOf } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import type { Upload } from '../../kernel/upload';
import { validate } from '../../kernel/validate';
import type { View } from '../../kernel/view';
import { sendingClient } from '../work-orders/applications';
import { saveKeys } from './keys';
import { type ImportContext, loadImportContext } from './plan';
import { previewOf } from './preview';
import type { ImportQueue } from './queue';
import { isTimeZone } from './reading/columns';
import type { ParsedFile } from './reading/file';
import { parseInThread } from './reading/in-thread';
import { type Run, type RunResult, storeRows } from './run';

/** A file that someone is sending. */
export interface ImportRequest {
  kind: ImportKind;
  queue: ImportQueue;
  /** Called only once the queue has room, so that a refused file never takes up memory. */
  receiveFile(): Promise<Upload>;
  /** Fires when the caller has hung up, so that no reply can reach them. */
  callerGone: AbortSignal;
}

function checkZone(timeZone: string | undefined): void {
  if (isTimeZone(timeZone)) return;
  throw fieldRefusal('timeZone', 'unknownTimeZone', {
    zh: '须为时区名，如 Europe/Oslo',
    en: 'Must be a time zone, such as Europe/Oslo',
  });
}

/** Receives and parses the file. Files are parsed one at a time, because a large one takes much memory. */
async function receive(
  { db, zone, actor }: View,
  { kind, queue, receiveFile }: ImportRequest,
  unwanted?: AbortSignal,
): Promise<{ fileName: string; file: ParsedFile; context: ImportContext }> {
  queue.checkRoom();
  return queue.track(async (stopping) => {
    const { name, bytes, fields } = await receiveFile();
    const filledFields = Object.entries(fields).filter(([, value]) => value !== '');
    const options = validate(ImportOptions, Object.fromEntries(filledFields));
    checkZone(options.timeZone);
    if (kind === 'workOrder') options.clientId = await sendingClient(db, actor, options.clientId);
    if (kind === 'device') refuseFirms(actor);
    if (options.createPiles) demand(actor, 'write:pile');
    const file = await queue.inTurn(() => parseInThread({ kind, bytes, options, zone }, stopping, unwanted));
    return { fileName: name, file, context: await loadImportContext(db, { actor, zone, options }) };
  });
}

function checkColumns({ kind, missing, headerRow }: ParsedFile): void {
  if (!missing.length) return;
  const titles = (language: Language): string[] =>
    missing.map((field) => `${IMPORT_FIELDS[kind][field]?.title[language]}`);
  throw fieldRefusal('file', 'columnsMissing', {
    zh: `表头（第 ${headerRow} 行）中找不到这些列：${titles('zh').join('、')}。请改用模板的表头，或手动指定对应的列`,
    en: `The header (row ${headerRow}) lacks these columns: ${titles('en').join(', ')}. Use the template's headers, or map the columns by hand`,
  });
}

/** Receives the file, and records that its import begins. */
async function begin(app: App, view: View, request: ImportRequest): Promise<Omit<Run, 'savesKeys'>> {
  const { kind } = request;
  // The system log names an import by one endpoint, whether or not the caller waits for it.
  const origin = view.actor.origin && { ...view.actor.origin, action: IMPORTS[kind].run.path, status: 200 };
  const actor = { ...view.actor, origin };
  const { fileName, file, context } = await receive({ ...view, actor }, request);
  checkColumns(file);
  const values = { kind, fileName, userId: userIdOf(actor), total: file.total, status: 'running' } as const;
  const { id } = await app.change(
    actor,
    ({ tx, atMs }) =>
      tx
        .insertInto('imports')
        .values({ ...values, createdAtMs: atMs, activeAtMs: atMs })
        .returning('id')
        .executeTakeFirstOrThrow(),
    { isStep: true },
  );
  return { id, file, context };
}

function showResult({ counts, remarks, keys }: RunResult, language: Language): ImportResult {
  const remarksOf = (rejected: boolean): ImportResult['rejected'] =>
    remarks
      .filter((remark) => remark.rejected === rejected)
      .map(({ row, reason }) => ({ row, reason: reason[language] }));
  return { ...counts, rejected: remarksOf(true), notes: remarksOf(false), keys };
}

/** The console drops a preview whenever an option changes, so its parsing stops when its caller hangs up. */
export async function previewImport(view: View, request: ImportRequest): Promise<ImportPreview> {
  const { file, context } = await receive(view, request, request.callerGone);
  return previewOf(view.db, context, file, view.language);
}

/** Imports a file, and answers when it is done. */
export async function runImport(app: App, view: View, request: ImportRequest): Promise<ImportResult> {
  const run = await begin(app, view, request);
  return request.queue.track(async (stopping) => {
    const result = await storeRows(app, { ...run, savesKeys: false }, stopping);
    // New keys are given only once. If the reply cannot carry them, they wait for a download in the console.
    if (!result.finished || request.callerGone.aborted) {
      await app.change(view.actor, ({ tx }) => saveKeys(tx, run.id, result.keys), { isStep: true });
    }
    if (result.finished) return showResult(result, view.language);
    throw new Refusal(503, 'importInterrupted', {
      zh: `导入 #${run.id} 中断了。已保存的行仍然有效，再次导入此文件即可补齐`,
      en: `Import #${run.id} was interrupted. What it stored is kept: import the file again for the rest`,
    });
  });
}

/** Answers once the file is parsed, and stores its rows afterwards. */
export async function startImport(app: App, view: View, request: ImportRequest): Promise<{ id: number }> {
  const run = await begin(app, view, request);
  void request.queue.track((stopping) => storeRows(app, { ...run, savesKeys: true }, stopping));
  return { id: run.id };
}
