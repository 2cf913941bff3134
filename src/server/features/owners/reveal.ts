import { eraseOwner, revealPhone } from '../../../contract/owners/privacy';
import { revealAddress } from '../../../contract/piles/piles';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { maskPhonesIn, withoutIdNumbers } from '../../kernel/masking';
import { findInScope } from '../../kernel/records';
import { found, Refusal } from '../../kernel/refusal';
import { erase } from './erasure/erase';

/** A reason is read by people who may not see the value, so it must not repeat it. */
function loggable(reason: string, value: string): string {
  return withoutIdNumbers(maskPhonesIn(reason)).replaceAll(value, '****');
}

function orRefuse(value: string | null): string {
  if (!value) throw new Refusal(404, 'nothingToReveal', { zh: '没有可查看的内容', en: 'There is nothing to reveal' });
  return value;
}

// A value is given only once its line in the log is stored.
export const privacyRoutes: Route[] = [
  handlerRoute(revealPhone, (_app, { input, actor, change }) =>
    change(async ({ tx, audit }) => {
      const value = orRefuse(found(await findInScope(tx, actor, 'owners', input.id)).phone);
      audit({ subject: `#${input.id}`, detail: { reason: loggable(input.reason, value) } });
      return { value };
    }),
  ),

  handlerRoute(revealAddress, (_app, { input, actor, change }) =>
    change(async ({ tx, audit }) => {
      const pile = found(await findInScope(tx, actor, 'piles', input.id));
      const value = orRefuse(pile.address);
      audit({ subject: pile.code, detail: { reason: loggable(input.reason, value) } });
      return { value };
    }),
  ),

  handlerRoute(
    eraseOwner,
    (_app, { input, actor, change }) =>
      change(async ({ tx, audit }) => {
        const owner = found(await findInScope(tx, actor, 'owners', input.id));
        const withoutIdentity = await erase(tx, owner);
        audit({ subject: `#${owner.id}`, detail: { reason: withoutIdNumbers(withoutIdentity(input.reason)) } });
        return null;
      }),
    {
      message: { zh: '个人信息已抹除', en: 'The identity is erased' },
      touches: ['pile', 'card', 'car', 'order', 'pileMessage', 'import'],
    },
  ),
];
