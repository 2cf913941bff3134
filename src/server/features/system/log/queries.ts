import { sql } from 'kysely';
import { addDays, instantAt } from '../../../../calendar/business-time';
import { signIn, signOut } from '../../../../contract/accounts/session';
import { socialLogin } from '../../../../contract/accounts/sign-in';
import type { Given } from '../../../../contract/kernel/endpoint';
import type * as api from '../../../../contract/system/system-log';
import type { LogEntry, LogResult, LogType } from '../../../../contract/system/system-log';
import { refuseLimited } from '../../../kernel/actor';
import type { Page } from '../../../kernel/lists';
import { paginate } from '../../../kernel/lists';
import type { View } from '../../../kernel/view';
import { allOf, among, contains } from '../../../platform/db/conditions';
import type { Db } from '../../../platform/db/database';
import { namesFor } from './names';
import { showLogEntry } from './show';

const isSignIn = among('action', [signIn.path, socialLogin.path]);

// A line's type and result are worked out from its path and status, so that no action has to state them.
const typeOfLine = sql<LogType>`case
  when ${isSignIn} or action = ${signOut.path} or status >= 500 or status = 429 then 'system'
  when action like '%/doEdit' or action like '%/doDelete' or action like '%/import' or action like '%/startImport' then 'database'
  else 'operation' end`;

const resultOfLine = sql<LogResult>`case
  when status >= 500 then 'interfaceException'
  when status = 429 then 'dosAttack'
  when ${isSignIn} then case when status < 300 then 'loginSuccess' else 'loginFailure' end
  when status < 300 then 'success'
  else 'refused' end`;

/** A pile answers a command after its line was written, and a line is never changed, so the outcome is looked up. */
async function addCommandOutcomes(db: Db, list: LogEntry[]): Promise<void> {
  const commandIds = list.flatMap(({ facts }) => (facts.commandId ? Number(facts.commandId) : []));
  const commands = await db.selectFrom('commands').select(['id', 'status']).where(among('id', commandIds)).execute();
  for (const { facts, factTexts } of list) {
    const command = commands.find(({ id }) => String(id) === facts.commandId);
    if (command) [facts.outcome, factTexts.outcome] = [command.status, command.status];
  }
}

export async function listLog(view: View, input: Given<typeof api.listLog>): Promise<Page<LogEntry>> {
  const { db, actor, zone } = view;
  refuseLimited(actor, {
    zh: '系统日志涵盖所有部门，仅限本部门的账号不能查看',
    en: 'The log covers every department, so an account that is limited to one cannot read it',
  });
  const names = namesFor(view);
  const { account, subject, ip, action, type, executeResult, from, to } = input;
  const filters = allOf(
    account && contains('account', account),
    subject && contains('subject', subject),
    ip && contains('ip', ip),
    action && contains('action', action),
    type && sql`${typeOfLine} = ${type}`,
    executeResult && sql`${resultOfLine} = ${executeResult}`,
    from && sql`"atMs" >= ${instantAt(from, 0, zone)}`,
    to && sql`"atMs" < ${instantAt(addDays(to, 1), 0, zone)}`,
  );
  const lines = db
    .selectFrom('systemLog')
    .selectAll()
    .select([typeOfLine.as('type'), resultOfLine.as('executeResult')])
    .where(filters);
  const { list, total } = await paginate(lines, input, {
    sorting: { datetime: 'id' },
    newestFirst: ['id'],
    show: (row) => showLogEntry(row, view, names),
  });
  await addCommandOutcomes(db, list);
  return { list, total };
}
