import * as api from '../../../contract/corrections/corrections';
import * as repricing from '../../../contract/corrections/repricing';
import * as tiers from '../../../contract/corrections/tier-usage';
import { type Route, route } from '../../http/route';
import { correctOrder } from './correct-order';
import { rehearse } from './effect';
import { listOrderChanges } from './history';
import { getRepricing, listRepricingItems, listRepricings } from './repricing/queries';
import { previewRepricing, reprice } from './repricing/start';
import { reverse } from './reversal';
import { listTierUsage, setOpeningUsage } from './tier-usage';

export const correctionRoutes: Route[] = [
  route(api.previewCorrection, ({ change, input, view }) =>
    rehearse(change, (edit) => correctOrder(edit, input, view.language)),
  ),
  route(api.correctOrder, ({ change, input, view }) => change((edit) => correctOrder(edit, input, view.language))),
  route(api.previewReversal, ({ change, input, view }) =>
    rehearse(change, (edit) => reverse(edit, input, view.language)),
  ),
  route(api.reversePayment, ({ change, input, view }) => change((edit) => reverse(edit, input, view.language))),
  route(api.listOrderChanges, ({ view, input }) => listOrderChanges(view, input)),
  route(repricing.previewReprice, ({ app, actor, input }) => previewRepricing(app, actor, input)),
  route(repricing.reprice, ({ app, actor, input }) => reprice(app, actor, input)),
  route(repricing.getRepricing, ({ view, input }) => getRepricing(view, input.id)),
  route(repricing.listRepricings, ({ view, input }) => listRepricings(view, input)),
  route(repricing.listRepricingItems, ({ view, input }) => listRepricingItems(view, input)),
  route(tiers.listTierUsage, ({ view, input }) => listTierUsage(view, input)),
  route(tiers.previewOpeningUsage, ({ change, input, view }) =>
    rehearse(change, (edit) => setOpeningUsage(edit, input, view.language)),
  ),
  route(tiers.setOpeningUsage, ({ change, input, view }) =>
    change((edit) => setOpeningUsage(edit, input, view.language)),
  ),
];
