import { IMPORT_FIELDS, IMPORT_KINDS, type ImportKind } from '../../../contract/imports/import-fields';
import { IMPORTS, ImportOptions, type ImportResult, MAX_IMPORT_BYTES } from '../../../contract/imports/imports';
import type { Language } from '../../../contract/kernel/text';
import { addressOf } from '../../http/authenticate';
import { withoutBlanks } from '../../http/input';
import type { Call, Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { readUpload } from '../../http/upload';
import { demand } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import { validate } from '../../kernel/validate';
import { keepKeys } from './leftovers';
import { type Setting, settingOf } from './plan';
import { previewOf } from './preview';
import { readAside } from './read-aside';
import type { ReadFile } from './reading/file';
import { type Outcome, type Run, runImport } from './run';
import { Unreadable } from './sheets/unreadable';

type ImportCall = Call<(typeof IMPORTS)[ImportKind]['run' | 'preview' | 'start']>;

function checkZone(timeZone: string | undefined): void {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
  } catch {
    throw fieldRefusal('timeZone', 'unknownTimeZone', {
      zh: '须为时区名，如 Europe/Oslo',
      en: 'Must be a time zone, such as Europe/Oslo',
    });
  }
}

/** Receives and reads the file. Files are read one at a time, because a large one takes much memory. */
async function receive(
  { db, zone, imports }: App,
  { request, actor }: ImportCall,
  kind: ImportKind,
): Promise<{ fileName: string; file: ReadFile; setting: Setting }> {
  imports.checkRoom();
  return imports.hold(async (stopping) => {
    const { name, bytes, fields } = await readUpload(request, { maxBytes: MAX_IMPORT_BYTES });
    const options = validate(ImportOptions, withoutBlanks(fields));
    checkZone(options.timeZone);
    if (options.createPiles) demand(actor, 'write:pile');
    const file = await imports
      .inTurn(() => readAside({ kind, bytes, options, zone }, stopping))
      .catch((error) => {
        throw error instanceof Unreadable ? fieldRefusal('file', 'unreadableFile', error.text) : error;
      });
    return { fileName: name, file, setting: await settingOf(db, { actor, zone, options }) };
  });
}

function checkColumns({ kind, missing, headerRow }: ReadFile): void {
  if (!missing.length) return;
  const titles = (language: Language): string[] =>
    missing.map((field) => `${IMPORT_FIELDS[kind][field]?.title[language]}`);
  throw fieldRefusal('file', 'columnsMissing', {
    zh: `表头（第 ${headerRow} 行）中找不到这些列：${titles('zh').join('、')}。请改用模板的表头，或手动指定对应的列`,
    en: `The header (row ${headerRow}) lacks these columns: ${titles('en').join(', ')}. Use the template's headers, or map the columns by hand`,
  });
}

/** Reads the file and records that its import begins. */
async function begin(app: App, call: ImportCall, kind: ImportKind): Promise<Omit<Run, 'keepsKeys'>> {
  const { fileName, file, setting } = await receive(app, call, kind);
  checkColumns(file);
  const { actor, request } = call;
  const nowMs = Date.now();
  const values = { kind, fileName, userId: actor.userId, total: file.total, createdAtMs: nowMs, activeAtMs: nowMs };
  const { id } = await app.commit((tx) =>
    tx
      .insertInto('imports')
      .values({ ...values, status: 'running' })
      .returning('id')
      .executeTakeFirstOrThrow(),
  );
  const source = { account: actor.name, ip: addressOf(request), action: IMPORTS[kind].run.path, status: 200 };
  return { id, file, setting, source };
}

function resultOf({ counts, remarks, keys }: Outcome, language: Language): ImportResult {
  const told = (rejected: boolean): ImportResult['rejected'] =>
    remarks
      .filter((remark) => remark.rejected === rejected)
      .map(({ row, reason }) => ({ row, reason: reason[language] }));
  return { ...counts, rejected: told(true), notes: told(false), keys };
}

function routesFor(kind: ImportKind): Route[] {
  const { preview, run, start } = IMPORTS[kind];
  return [
    handlerRoute(preview, async (app, call) => {
      const { file, setting } = await receive(app, call, kind);
      return previewOf(app.db, setting, file, call.language);
    }),

    handlerRoute(run, async (app, call) => {
      const begun = await begin(app, call, kind);
      return app.imports.hold(async (stopping) => {
        const outcome = await runImport(app, { ...begun, keepsKeys: false }, stopping);
        // Keys are given once, so those that no reply can carry wait in the console instead.
        if (!outcome.finished || call.request.socket.destroyed) {
          await app.commit((tx) => keepKeys(tx, begun.id, outcome.keys));
        }
        if (outcome.finished) return resultOf(outcome, call.language);
        throw new Refusal(503, 'importInterrupted', {
          zh: `导入 #${begun.id} 中断了。已保存的行仍然有效，再次导入此文件即可补齐`,
          en: `Import #${begun.id} was interrupted. What it stored is kept: import the file again for the rest`,
        });
      });
    }),

    handlerRoute(start, async (app, call) => {
      const begun = await begin(app, call, kind);
      void app.imports.hold((stopping) => runImport(app, { ...begun, keepsKeys: true }, stopping));
      return { id: begun.id };
    }),
  ];
}

export const uploadRoutes: Route[] = IMPORT_KINDS.flatMap(routesFor);
