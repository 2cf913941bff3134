import * as account from '../../../contract/owner-app/account';
import * as bills from '../../../contract/owner-app/bills';
import * as piles from '../../../contract/owner-app/piles';
import * as service from '../../../contract/owner-app/service';
import * as sharing from '../../../contract/owner-app/sharing';
import * as signIn from '../../../contract/owner-app/sign-in';
import * as staff from '../../../contract/owner-app/staff';
import { addressOf } from '../../http/authenticate';
import { Download } from '../../http/download';
import { type Call, type Route, route } from '../../http/route';
import { found } from '../../kernel/refusal';
import type { CommandKinds } from '../commands/kind';
import { httpAddress } from '../connections/address';
import { assignCar } from '../orders/order-cars';
import { findOwner } from '../owners/queries';
import { agreeToQuote, rateWork } from '../work-orders/customer-steps';
import { askForErasure, blockMyCard, getMyProfile, saveChoices, switchRecord } from './account';
import { addMyCar, getMyOrder, getMyStatement, listMyOrders } from './bills';
import { checkCode, codeSender } from './codes';
import { commandMyPile, outcomeOfMyCommand } from './commands';
import { getDoorway, stickersFor } from './doorways';
import { countDownload, myData } from './download';
import {
  acceptInvitation,
  answerRequest,
  askToCharge,
  changeGuest,
  dropInvitation,
  endMyShare,
  inviteGuest,
} from './guests';
import { listOwnerNotices, markNoticesRead } from './notices';
import {
  claimPayment,
  confirmPayment,
  deleteCollectionCode,
  dropPaymentClaim,
  saveCollectionCode,
  undoConfirmation,
} from './paying';
import { listMyPiles } from './piles';
import { previewMyPlan, setMyPlan } from './plans';
import { appRules, getAppRules, saveAppRules } from './rules';
import { addMyPhoto, listMyWork, reportMyFault } from './service';
import type { Visit } from './sessions';
import { devicesOf, endOwnerSessions } from './sessions';
import { getMySharing } from './sharing';
import { aboutTheApp, makeLink, signInByCode, signInByLink, signInByWechat, signOwnerOut } from './sign-in';

function visitOf({ request, view }: Pick<Call, 'request' | 'view'>): Visit {
  return { userAgent: request.headers['user-agent'] ?? '', language: view.language };
}

function signInRoutes(): Route[] {
  const sendCode = codeSender();
  return [
    route(signIn.about, ({ app, view }) => aboutTheApp(app, view.db)),
    route(signIn.sendCode, ({ app, request, input }) => sendCode(app, addressOf(request), input)),
    route(signIn.signIn, async (call) => {
      await checkCode(call.app, call.input.phone, call.input.code);
      return call.change((edit) => signInByCode(edit, visitOf(call), call.input));
    }),
    route(signIn.linkSignIn, (call) => call.change((edit) => signInByLink(edit, visitOf(call), call.input))),
    route(signIn.wechatSignIn, ({ app, input }) => signInByWechat(app, input.code)),
  ];
}

const accountRoutes: Route[] = [
  route(account.profile, ({ view, actor }) => getMyProfile(view.db, actor)),
  route(account.choose, ({ change, input }) => change((edit) => saveChoices(edit, input))),
  route(account.signOut, ({ change, actor, input }) =>
    change(({ tx }) => endOwnerSessions(tx, actor.ownerId, input.id ?? actor.sessionId)),
  ),
  route(account.switchTo, ({ change, actor, view, input }) =>
    change((edit) => switchRecord(edit, actor, input.id, view.language)),
  ),
  route(account.notices, ({ view, input }) => listOwnerNotices(view, input)),
  route(account.readNotices, ({ app, actor, input }) => markNoticesRead(app, actor.ownerId, input.id)),
  route(account.blockCard, ({ change, input }) => change((edit) => blockMyCard(edit, input))),
  route(account.askErasure, ({ change, input }) => change((edit) => askForErasure(edit, input.isWanted))),
  route(account.download, async ({ app, change, view }) => {
    await change(countDownload);
    return new Download({
      name: 'homepile.json',
      type: 'application/json',
      body: await myData({ ...view, db: app.reader }),
    });
  }),
];

const billRoutes: Route[] = [
  route(bills.orders, ({ view, input }) => listMyOrders(view, input)),
  route(bills.order, ({ view, input }) => getMyOrder(view, input.id)),
  route(bills.statement, ({ view, input }) => getMyStatement(view, input)),
  route(bills.setCar, ({ change, input }) => change((edit) => assignCar(edit, input.orderIds, input.carId))),
  route(bills.addCar, ({ change, input }) => change((edit) => addMyCar(edit, input))),
];

const sharingRoutes: Route[] = [
  route(sharing.sharing, ({ view }) => getMySharing(view)),
  route(sharing.doorway, ({ view, input }) => getDoorway(view, input.pass)),
  route(sharing.invite, ({ change, input }) => change((edit) => inviteGuest(edit, input))),
  route(sharing.dropInvite, ({ change, input }) => change((edit) => dropInvitation(edit, input.id))),
  route(sharing.acceptInvite, ({ change, input }) => change((edit) => acceptInvitation(edit, input.pass))),
  route(sharing.ask, ({ change, input }) => change((edit) => askToCharge(edit, input))),
  route(sharing.answer, ({ change, input }) => change((edit) => answerRequest(edit, input))),
  route(sharing.editGuest, ({ change, input }) => change((edit) => changeGuest(edit, input))),
  route(sharing.endSharing, ({ change, input }) => change((edit) => endMyShare(edit, input.id))),
  route(sharing.claimPaid, ({ change, input }) => change((edit) => claimPayment(edit, input))),
  route(sharing.dropClaim, ({ change, input }) => change((edit) => dropPaymentClaim(edit, input.orderIds))),
  route(sharing.confirmPaid, ({ change, input }) => change((edit) => confirmPayment(edit, input))),
  route(sharing.undoPaid, ({ change, input }) => change((edit) => undoConfirmation(edit, input.id))),
  route(sharing.setCollectionCode, async ({ change, upload }) => {
    const file = await upload();
    return change((edit) => saveCollectionCode(edit, file));
  }),
  route(sharing.dropCollectionCode, ({ change, actor }) => change(({ tx }) => deleteCollectionCode(tx, actor.ownerId))),
];

const serviceRoutes: Route[] = [
  route(service.work, ({ view }) => listMyWork(view)),
  route(service.agree, ({ change, input }) => change((edit) => agreeToQuote(edit, input))),
  route(service.rate, ({ change, input }) => change((edit) => rateWork(edit, input))),
  route(service.reportFault, ({ change, input }) => change((edit) => reportMyFault(edit, input))),
  route(service.addFaultPhoto, async ({ change, upload }) => {
    const file = await upload();
    return change((edit) => addMyPhoto(edit, file));
  }),
];

const staffRoutes: Route[] = [
  route(staff.getAppRules, ({ app, request }) => getAppRules(app, httpAddress(app.settings, request).baseUrl)),
  route(staff.editAppRules, ({ change, input }) => change((edit) => saveAppRules(edit, input))),
  route(staff.listOwnerDevices, async ({ view: { db, actor }, input }) => ({
    ...(await appRules(db)),
    devices: await devicesOf(db, found(await findOwner(db, actor, input.ownerId)).id),
  })),
  route(staff.endOwnerDevices, ({ change, input }) => change((edit) => signOwnerOut(edit, input))),
  route(staff.makeSignInLink, async ({ app, change, request, input }) => {
    const { baseUrl, loopbackOnly } = httpAddress(app.settings, request);
    return { ...(await change((edit) => makeLink(edit, input.ownerId, baseUrl))), loopbackOnly };
  }),
  route(staff.makeStickers, async ({ app: { settings }, change, request, input }) => ({
    ...(await change((edit) => stickersFor(edit, input, httpAddress(settings, request).baseUrl))),
    hasPublicUrl: !!settings.publicUrl,
  })),
];

export function ownerAppRoutes(kinds: CommandKinds): Route[] {
  return [
    ...signInRoutes(),
    ...accountRoutes,
    route(piles.piles, ({ view }) => listMyPiles(view)),
    route(piles.command, ({ change, input }) => change((edit) => commandMyPile(edit, kinds, input))),
    route(piles.outcome, ({ view, input }) => outcomeOfMyCommand(view, input.id)),
    route(piles.previewPlan, ({ view, input }) => previewMyPlan(view, input)),
    route(piles.setPlan, ({ change, input }) => change((edit) => setMyPlan(edit, kinds, input))),
    ...billRoutes,
    ...sharingRoutes,
    ...serviceRoutes,
    ...staffRoutes,
  ];
}
