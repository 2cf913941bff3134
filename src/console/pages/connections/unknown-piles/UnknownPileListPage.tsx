import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { UnknownPile } from '../../../../contract/connections/unknown-piles';
import {
  dismissUnknownPile,
  listUnknownPiles,
  registerUnknownPile,
} from '../../../../contract/connections/unknown-piles';
import { useAction } from '../../../kit/api/hooks';
import { PROTOCOL_LABELS } from '../../../kit/charging/labels';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { dateTime } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { AccessDialog } from '../access/AccessDialog';
import { useText } from './text';

export default function UnknownPileListPage(): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const dialog = useDialog();
  const register = useAction(registerUnknownPile);
  const dismiss = useAction(dismissUnknownPile);

  function admit({ code }: UnknownPile): void {
    if (register.isPending) return;
    register.mutate(
      { code },
      {
        onSuccess: ({ id, password }) =>
          password ? dialog.show(<AccessDialog pileId={id} pileKey={password} />) : navigate(`/charging/piles/${id}`),
      },
    );
  }
  const keyOf = ({ protocol, hasKey }: UnknownPile): string =>
    t((protocol === 'ykc' && 'noKey') || (hasKey ? 'keyKept' : 'keyNew'));

  return (
    <>
      <DataTable
        title={t('title')}
        summary={
          <>
            <div>{t('explanation')}</div>
            <div>{t('registerHelp')}</div>
          </>
        }
        list={useList(listUnknownPiles)}
        columns={[
          { field: 'code', title: t('code'), filter: 'text' },
          { field: 'protocol', title: t('protocol'), labels: PROTOCOL_LABELS },
          { field: 'address', title: t('address') },
          { field: 'hasKey', title: t('key'), render: keyOf, exported: keyOf },
          { field: 'attempts', title: t('attempts') },
          { field: 'firstAt', title: t('firstAt'), format: dateTime, hidden: true },
          { field: 'lastAt', title: t('lastAt'), format: dateTime },
        ]}
        actions={[
          { label: t('register'), when: ({ protocol }) => protocol !== null, onClick: admit },
          { label: t('dismiss'), onClick: ({ code }) => dismiss.mutate({ code }) },
        ]}
        empty={t('none')}
      />
      {dialog.element}
    </>
  );
}
