import { sql } from 'kysely';
import { instantAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import {
  ACTIONS,
  FAILED_STATUSES,
  listCommands,
  loggableRequest,
  sendCommand,
} from '../../../contract/commands/commands';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { demand, inScope } from '../../kernel/actor';
import { isoOf, paginate } from '../../kernel/lists';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import { allOf, among, contains, equals, sameText } from '../../platform/db/conditions';
import { requestCommand } from './delivery';
import { detailOf } from './queries';

export const commandRoutes: Route[] = [
  handlerRoute(
    sendCommand,
    async ({ fleet, zone }, { input: { code, ...request }, actor, change }) => {
      demand(actor, ACTIONS[request.action].access ?? sendCommand.access);
      const command = await change(async ({ tx, audit }) => {
        const piles = tx.selectFrom('piles').selectAll().where(inScope(actor, 'departmentId'));
        const pile = found(await piles.where(sameText('code', code)).executeTakeFirst());
        const queued = await requestCommand({ tx, zone, pile, by: actor.name }, request);
        if ('objection' in queued) {
          throw queued.field
            ? fieldRefusal(queued.field, 'commandRefused', queued.objection)
            : new Refusal(409, 'commandRefused', queued.objection);
        }
        const { id: commandId, connector, orderId } = queued;
        audit({
          subject: pile.code,
          detail: { ...loggableRequest(request), commandId, connector, orderId },
          departmentIds: [pile.departmentId],
        });
        return queued;
      });
      fleet.wake(command.pileId);
      return command;
    },
    { touches: ['command', 'schedule'] },
  ),

  handlerRoute(listCommands, ({ db, zone }, { input, actor, language }) => {
    const { pileCode, failed, from, to } = input;
    const commands = db
      .selectFrom('commands')
      .innerJoin('piles', 'piles.id', 'commands.pileId')
      .selectAll('commands')
      .select('piles.code as pileCode')
      .where(inScope(actor, 'piles.departmentId'))
      .where(
        allOf(
          equals('commands.id', input.id),
          equals('pileId', input.pileId),
          equals('commands.status', input.status),
          equals('action', input.action),
          pileCode && contains('piles.code', pileCode),
          failed !== undefined && sql`(${among('commands.status', FAILED_STATUSES)}) = ${sql.lit(failed)}`,
          from && sql`commands."createdAtMs" >= ${instantAt(from, 0, zone)}`,
          to && sql`commands."createdAtMs" < ${instantAt(to, MINUTES_PER_DAY, zone)}`,
        ),
      );
    return paginate(commands, input, {
      newestFirst: ['commands.id'],
      show: (row) => ({
        ...row,
        detail: detailOf(row, language),
        result: JSON.parse(row.result ?? 'null'),
        createdAt: isoOf(row.createdAtMs),
        expiresAt: isoOf(row.expiresAtMs),
      }),
    });
  }),
];
