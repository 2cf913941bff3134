import * as api from '../../../contract/statements/statements';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { getClosingChecklist } from './checklist';
import { closeMonth } from './closing';
import { getStatementTotals } from './grand-totals';
import { getStatement, getStatementMonth, listStatements } from './queries';

export const statementRoutes: Route[] = [
  route(api.listStatements, ({ view, input }) => listStatements(view, input)),
  route(api.getStatement, ({ view, input }) => getStatement(view, input)),
  route(api.getStatementMonth, ({ view, input }) => getStatementMonth(view, input.month)),
  route(api.getStatementTotals, ({ view, input }) => getStatementTotals(view, input.month)),
  route(api.getClosingChecklist, ({ view, input }) => getClosingChecklist(view, input.month)),
  route(api.closeMonth, ({ app, actor, input }) => closeMonth(app, actor, input.month), {
    message: { zh: '已关账', en: 'Closed' },
  }),
];
