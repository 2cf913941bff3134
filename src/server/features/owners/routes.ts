import * as cards from '../../../contract/owners/cards';
import * as cars from '../../../contract/owners/cars';
import * as owners from '../../../contract/owners/owners';
import * as privacy from '../../../contract/owners/privacy';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { deleteCards, listCards, saveCard } from './cards';
import { deleteCars, listCars, saveCar } from './cars';
import { deleteOwners, saveOwner } from './edit';
import { eraseOwnerFromDisk } from './erasure/erase';
import { getOwner, listOwners } from './queries';
import { revealPhone } from './reveal';

export const ownerRoutes: Route[] = [
  route(owners.listOwners, ({ view, input }) => listOwners(view, input)),
  route(owners.getOwner, ({ view, input }) => getOwner(view, input.id)),
  route(owners.editOwner, ({ change, input }) => change((edit) => saveOwner(edit, input))),
  route(owners.deleteOwners, ({ change, input }) => change((edit) => deleteOwners(edit, input.ids))),
  route(privacy.revealPhone, ({ change, input }) => change((edit) => revealPhone(edit, input))),
  route(privacy.eraseOwner, ({ app, actor, input }) => eraseOwnerFromDisk(app, actor, input), {
    message: { zh: '个人信息已抹除', en: 'The identity is erased' },
  }),
  route(cards.listCards, ({ view, input }) => listCards(view, input)),
  route(cards.editCard, ({ change, input }) => change((edit) => saveCard(edit, input))),
  route(cards.deleteCards, ({ change, input }) => change((edit) => deleteCards(edit, input.ids))),
  route(cars.listCars, ({ view, input }) => listCars(view, input)),
  route(cars.editCar, ({ change, input }) => change((edit) => saveCar(edit, input))),
  route(cars.deleteCars, ({ change, input }) => change((edit) => deleteCars(edit, input.ids))),
];
