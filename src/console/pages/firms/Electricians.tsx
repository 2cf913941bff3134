import { Input } from 'antd';
import type { ReactNode } from 'react';
import {
  deleteElectricians,
  type Electrician,
  editElectrician,
  listElectricians,
} from '../../../contract/firms/electricians';
import { findRow } from '../../kit/api/list-endpoint';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { DataTable } from '../../kit/list/DataTable';
import { useFirmFilter } from '../../kit/list/party-columns';
import type { List } from '../../kit/list/use-list';
import { DayPicker } from '../../kit/pickers/DayPicker';
import { FirmPicker } from '../../kit/pickers/parties';
import { STANDING_LABELS } from './labels';
import { useText } from './text';

function ElectricianDialog({
  electrician,
  firmId,
}: {
  electrician: Electrician | undefined;
  firmId: number | undefined;
}): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t(electrician ? 'editElectrician' : 'addElectrician')}
      endpoint={editElectrician}
      record={electrician}
      reload={(id) => findRow(listElectricians, { id }, id)}
      initial={{ firmId }}
    >
      <Field name="firmId" label={t('firm')}>
        <FirmPicker />
      </Field>
      <FieldRow>
        <Field name="name" label={t('contactName')}>
          <Input />
        </Field>
        <Field name="phone" label={t('phone')}>
          <Input inputMode="tel" />
        </Field>
        <Field name="certificateCode" label={t('certificateCode')}>
          <Input />
        </Field>
        <Field name="validUntil" label={t('validUntil')}>
          <DayPicker />
        </Field>
      </FieldRow>
    </FormDialog>
  );
}

/** One firm's electricians, or every firm's. */
export function Electricians({ list, firmId }: { list: List<typeof listElectricians>; firmId?: number }): ReactNode {
  const t = useText();
  const firmFilter = useFirmFilter();
  return (
    <DataTable
      title={t('electricians')}
      list={list}
      columns={[
        { field: 'name', title: t('contactName'), filter: 'text' },
        { field: 'firmName', title: t('firm'), hidden: !!firmId },
        { field: 'phone', title: t('phone') },
        { field: 'certificateCode', title: t('certificateCode') },
        { field: 'validUntil', title: t('validUntil') },
        { field: 'standing', title: t('standing'), labels: STANDING_LABELS, filter: 'select' },
      ]}
      filters={firmId ? [] : firmFilter}
      editing={{
        need: editElectrician,
        addLabel: t('addElectrician'),
        dialog: (electrician) => <ElectricianDialog electrician={electrician} firmId={firmId} />,
      }}
      deleting={{ endpoint: deleteElectricians, nameOf: ({ name }) => name }}
      empty={t('noElectricians')}
    />
  );
}
