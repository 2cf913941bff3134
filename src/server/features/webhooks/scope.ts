import type { Actor } from '../../kernel/actor';
import { refuseLimited } from '../../kernel/actor';

/** A webhook hears of the whole fleet, so every action and query here first refuses someone who sees only a part. */
export function demandWholeScope(actor: Actor): void {
  refuseLimited(actor, {
    zh: '告警推送涵盖所有部门，仅限本部门的账号不能管理',
    en: 'Webhooks cover every department, so an account that is limited to one cannot manage them',
  });
}
