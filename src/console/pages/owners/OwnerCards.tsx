import type { ReactNode } from 'react';
import { type Card, deleteCards, editCard, listCards } from '../../../contract/owners/cards';
import { CardDialog } from '../../kit/charging/CardDialog';
import { useText } from '../../kit/charging/card-text';
import { type Label, StatusTag } from '../../kit/display/StatusTag';
import { dateMinute, day } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { say } from '../../kit/text';

function statusOf({ blocked, validUntil }: Card): Label {
  if (blocked) return { zh: '已停用', en: 'Blocked', tone: 'bad' };
  if (validUntil && validUntil < day(Date.now())) return { zh: '已过期', en: 'Expired', tone: 'idle' };
  return { zh: '可用', en: 'Usable', tone: 'good' };
}

export function OwnerCards({ ownerId }: { ownerId: number }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('cards')}
      list={useEmbeddedList(listCards, { ownerId })}
      columns={[
        { field: 'tag', title: t('tag') },
        { field: 'label', title: t('cardLabel') },
        {
          key: 'status',
          title: t('status'),
          render: (card) => <StatusTag label={statusOf(card)} />,
          exported: (card) => say(statusOf(card)),
        },
        { field: 'carName', title: t('car') },
        { field: 'validUntil', title: t('validUntil'), render: (card) => card.validUntil ?? t('forever') },
        { field: 'createdAt', title: t('createdAt'), format: dateMinute },
      ]}
      editing={{
        need: editCard,
        addLabel: t('addCard'),
        dialog: (card) => <CardDialog ownerId={ownerId} card={card} />,
      }}
      deleting={{ endpoint: deleteCards, nameOf: (card) => card.tag }}
      empty={t('noCards')}
    />
  );
}
