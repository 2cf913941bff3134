import { Alert, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import {
  editSupply,
  getSupply,
  listSupplies,
  PhaseInput,
  type SupplyDetail,
} from '../../../contract/supplies/supplies';
import { VOLTS } from '../../../power-profile/amps';
import { call } from '../../kit/api/client';
import { useApi } from '../../kit/api/hooks';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { RowsField } from '../../kit/form/RowsField';
import { kw } from '../../kit/format';
import { DepartmentField } from '../../kit/pickers/DepartmentField';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { RecordPicker } from '../../kit/pickers/RecordPicker';
import { linesOf, pilesIn } from './pile-lines';
import { useText } from './text';

const asTyped = (supply: SupplyDetail) => ({ ...supply, piles: linesOf(supply.piles) });

/** The list of piles, and what saving it would do to them. */
function PilesField({ before }: { before: SupplyDetail['piles'] }): ReactNode {
  const t = useText();
  const piles = pilesIn(Form.useWatch('piles') ?? linesOf(before));
  const notIn =
    (others: { code: string }[]) =>
    ({ code }: { code: string }): boolean =>
      !others.some((other) => other.code.toLowerCase() === code.toLowerCase());
  const [joining, leaving] = [piles.filter(notIn(before)), before.filter(notIn(piles))];
  const misphased = piles.filter(({ phase }) => phase && !PhaseInput.safeParse(phase).success);
  const effects = [
    joining.length > 0 && t('joining', { count: joining.length }),
    leaving.length > 0 && t('leaving', { codes: leaving.map(({ code }) => code).join(', ') }),
  ].filter(Boolean);
  return (
    <>
      <Field name="piles" label={t('piles')} extra={t('pilesHelp')}>
        <Input.TextArea autoSize={{ minRows: 4, maxRows: 10 }} placeholder={'WH0101 L1\nWH0102 L2'} />
      </Field>
      {misphased.length > 0 && (
        <Alert showIcon type="error" title={t('misphased', { lines: linesOf(misphased).replaceAll('\n', ', ') })} />
      )}
      {effects.length > 0 && <Alert showIcon type={leaving.length ? 'warning' : 'info'} title={effects.join(' ')} />}
    </>
  );
}

function Fields({ supply }: { supply: SupplyDetail | undefined }): ReactNode {
  const t = useText();
  const maxAmps = Number(Form.useWatch('maxAmps'));
  return (
    <>
      <FieldRow>
        <Field name="name" label={t('name')}>
          <Input />
        </Field>
        <Field name="maxAmps" label={t('maxAmps')} extra={maxAmps > 0 && t('aboutKw', { kw: kw(3 * VOLTS * maxAmps) })}>
          <NumberInput />
        </Field>
      </FieldRow>
      <FieldRow>
        <Field name="parentId" label={t('parent')}>
          <RecordPicker
            endpoint={listSupplies}
            search={(name) => ({ name })}
            nameOf={({ name }) => name}
            chosenName={supply?.parentName}
            placeholder={t('noParent')}
          />
        </Field>
        {!Form.useWatch('parentId') && <DepartmentField />}
      </FieldRow>
      <RowsField
        name="reserve"
        label={t('reserve')}
        most={24}
        extra={t('reserveHelp')}
        cells={(['fromHour', 'toHour', 'amps'] as const).map((name) => ({
          name,
          title: t(name),
          input: <NumberInput suffix={name === 'amps' ? 'A' : ':00'} />,
        }))}
      />
      <PilesField before={supply?.piles ?? []} />
    </>
  );
}

export function SupplyDialog({ supply }: { supply?: SupplyDetail }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  return (
    <FormDialog
      title={t(supply ? 'editTitle' : 'add')}
      width={640}
      endpoint={editSupply}
      record={supply && asTyped(supply)}
      reload={(id) => call(getSupply, { id }).then(asTyped)}
      initial={{ reserve: [] }}
      toInput={(values) => ({ ...values, piles: pilesIn(values.piles) })}
      onSaved={({ id }) => supply ?? navigate(`/operations/supplies/${id}`)}
    >
      <Fields supply={supply} />
    </FormDialog>
  );
}

/** For a row of a list, which does not name its piles. */
export function ListedSupplyDialog({ id }: { id: number }): ReactNode {
  const { data, isFetchedAfterMount } = useApi(getSupply, { id });
  return data && isFetchedAfterMount && <SupplyDialog supply={data} />;
}
