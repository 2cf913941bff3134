import { Checkbox, Input } from 'antd';
import type { ReactNode } from 'react';
import type { Card } from '../../../contract/owners/cards';
import { editCard, listCards } from '../../../contract/owners/cards';
import { listCars } from '../../../contract/owners/cars';
import { findRow } from '../api/list-endpoint';
import { Field, FieldRow } from '../form/EndpointForm';
import { FormDialog } from '../form/FormDialog';
import { DayPicker } from '../pickers/DayPicker';
import { RecordPicker } from '../pickers/RecordPicker';
import { useText } from './card-text';

interface CardDialogProps {
  ownerId: number;
  card?: Card | undefined;
  /** Of a new card. */
  tag?: string | null;
}

export function CardDialog({ ownerId, card, tag }: CardDialogProps): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t(card ? 'editCard' : 'addCard')}
      endpoint={editCard}
      record={card}
      reload={(id) => findRow(listCards, { ownerId }, id)}
      initial={{ tag }}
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
