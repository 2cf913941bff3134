import * as api from '../../../contract/corrections/handovers';
import * as life from '../../../contract/piles/pile-life';
import { type Route, route } from '../../http/route';
import { rehearse } from './effect';
import { redate, retire, transfer, undo } from './handovers';

export const handoverRoutes: Route[] = [
  route(api.previewTransfer, ({ change, input, view }) =>
    rehearse(change, (edit) => transfer(edit, input, view.language)),
  ),
  route(life.transferPile, ({ change, input, view }) => change((edit) => transfer(edit, input, view.language)), {
    message: { zh: '已过户', en: 'Transferred' },
  }),
  route(api.previewRetirement, ({ change, input, view }) =>
    rehearse(change, (edit) => retire(edit, input, view.language)),
  ),
  route(life.retirePile, ({ change, input, view }) => change((edit) => retire(edit, input, view.language)), {
    message: { zh: '已退役', en: 'Retired' },
  }),
  route(api.previewRedating, ({ change, input, view }) =>
    rehearse(change, (edit) => redate(edit, input, view.language)),
  ),
  route(api.redateHandover, ({ change, input, view }) => change((edit) => redate(edit, input, view.language)), {
    message: { zh: '时间已更正', en: 'The date is corrected' },
  }),
  route(api.previewUndoing, ({ change, input, view }) => rehearse(change, (edit) => undo(edit, input, view.language))),
  route(api.undoHandover, ({ change, input, view }) => change((edit) => undo(edit, input, view.language)), {
    message: { zh: '已撤销', en: 'Undone' },
  }),
];
