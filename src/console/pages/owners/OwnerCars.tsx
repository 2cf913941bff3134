import { Checkbox, Input } from 'antd';
import type { ReactNode } from 'react';
import { type Car, deleteCars, editCar, listCars } from '../../../contract/owners/cars';
import { findRow } from '../../kit/api/list-endpoint';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { dateMinute } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { useText } from './text';

function CarDialog({ ownerId, car }: { ownerId: number; car: Car | undefined }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t(car ? 'editCar' : 'addCar')}
      endpoint={editCar}
      record={car}
      reload={(id) => findRow(listCars, { ownerId }, id)}
      fixed={{ ownerId }}
    >
      <Field name="vin" label={t('vin')}>
        <Input />
      </Field>
      <Field name="skipVinCheck" valuePropName="checked">
        <Checkbox>{t('skipVinCheck')}</Checkbox>
      </Field>
      <FieldRow>
        <Field name="plate" label={t('plate')}>
          <Input />
        </Field>
        <Field name="model" label={t('model')}>
          <Input />
        </Field>
      </FieldRow>
    </FormDialog>
  );
}

export function OwnerCars({ ownerId }: { ownerId: number }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('cars')}
      list={useEmbeddedList(listCars, { ownerId })}
      columns={[
        { field: 'vin', title: t('vin') },
        { field: 'plate', title: t('plate') },
        { field: 'model', title: t('model') },
        { field: 'createdAt', title: t('createdAt'), format: dateMinute },
      ]}
      editing={{ need: editCar, addLabel: t('addCar'), dialog: (car) => <CarDialog ownerId={ownerId} car={car} /> }}
      deleting={{ endpoint: deleteCars, nameOf: (car) => car.plate ?? car.vin }}
      empty={t('noCars')}
    />
  );
}
