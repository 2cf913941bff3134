import { Checkbox, Input } from 'antd';
import type { ReactNode } from 'react';
import { type Card, deleteCards, editCard, listCards } from '../../../contract/owners/cards';
import { listCars } from '../../../contract/owners/cars';
import { findRow } from '../../kit/api/list-endpoint';
import { type Label, StatusTag } from '../../kit/display/StatusTag';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { dateMinute, day } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { DayPicker } from '../../kit/pickers/DayPicker';
import { RecordPicker } from '../../kit/pickers/RecordPicker';
import { say } from '../../kit/text';
import { useText } from './text';

function statusOf({ blocked, validUntil }: Card): Label {
  if (blocked) return { zh: '已停用', en: 'Blocked', tone: 'bad' };
  if (validUntil && validUntil < day(Date.now())) return { zh: '已过期', en: 'Expired', tone: 'idle' };
  return { zh: '可用', en: 'Usable', tone: 'good' };
}

function CardDialog({ ownerId, card }: { ownerId: number; card: Card | undefined }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t(card ? 'editCard' : 'addCard')}
      endpoint={editCard}
      record={card}
      reload={(id) => findRow(listCards, { ownerId }, id)}
      fixed={{ ownerId }}
    >
      <Field name="tag" label={t('tag')} extra={t('tagHelp')}>
        <Input />
      </Field>
      <Field name="label" label={t('cardLabel')}>
        <Input />
      </Field>
      <FieldRow>
        <Field name="carId" label={t('car')}>
          <RecordPicker
            endpoint={listCars}
            search={(keyword) => ({ ownerId, keyword })}
            nameOf={(car) => car.plate ?? car.vin}
            chosenName={card?.carName}
          />
        </Field>
        <Field name="validUntil" label={t('validUntil')}>
          <DayPicker placeholder={t('forever')} />
        </Field>
      </FieldRow>
      <Field name="blocked" valuePropName="checked">
        <Checkbox>{t('block')}</Checkbox>
      </Field>
    </FormDialog>
  );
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
