import { Flex, Form, Input, Radio, Select, Typography } from 'antd';
import type { ReactNode } from 'react';
import { Id } from '../../../contract/kernel/fields';
import {
  type Device,
  editDevice,
  listStock,
  moveDevices,
  receiveDevices,
  setDeviceState,
} from '../../../contract/stock/stock';
import { findRow } from '../../kit/api/list-endpoint';
import { useProtocolOptions } from '../../kit/charging/use-protocol-options';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import type { Values } from '../../kit/form/values';
import { typedList } from '../../kit/form/values';
import type { ControlProps } from '../../kit/pickers/control';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { ClientField, FirmPicker } from '../../kit/pickers/parties';
import { ScanButton } from '../../kit/scan/ScanButton';
import { useSession } from '../../kit/session';
import { useSay } from '../../kit/text';
import { STATE_LABELS } from './labels';
import { useText } from './text';

const codesIn = (typed: unknown): string[] => [...new Set(typedList(typed))];
const toInput = ({ codes, ...rest }: Values): Values => ({ ...rest, codes: codesIn(codes) });
const typed = (devices: Device[]): string => devices.map(({ code }) => code).join('\n');

function CodesInput({ value, onChange, ...control }: ControlProps<string>): ReactNode {
  return (
    <Flex vertical gap="small" align="start">
      <Input.TextArea
        {...control}
        autoSize={{ minRows: 3, maxRows: 8 }}
        value={value ?? ''}
        onChange={({ target }) => onChange?.(target.value)}
      />
      <ScanButton many onCode={(code) => onChange?.(codesIn(`${value ?? ''} ${code}`).join('\n'))} />
    </Flex>
  );
}

function CodesField(): ReactNode {
  const t = useText();
  return (
    <Field name="codes" label={t('codes')} extra={t('codesHelp', { total: codesIn(Form.useWatch('codes')).length })}>
      <CodesInput />
    </Field>
  );
}

function KindFields(): ReactNode {
  const t = useText();
  return (
    <>
      <FieldRow>
        <Field name="protocol" label={t('protocol')}>
          <Select options={useProtocolOptions()} />
        </Field>
        <Field name="ratedKw" label={t('ratedKw')}>
          <NumberInput />
        </Field>
      </FieldRow>
      <Field name="model" label={t('model')}>
        <Input />
      </Field>
      <ClientField hint={t('clientHint')} />
    </>
  );
}

function NoteField(): ReactNode {
  return (
    <Field name="note" label={useText()('note')}>
      <Input />
    </Field>
  );
}

export function ReceiveDialog(): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('receive')}
      okText={t('receive')}
      endpoint={receiveDevices}
      initial={{ protocol: 'ocpp1.6', ratedKw: 7 }}
      toInput={toInput}
    >
      <CodesField />
      <KindFields />
      <Field name="firmId" label={t('holder')}>
        <FirmPicker placeholder={t('operator')} />
      </Field>
    </FormDialog>
  );
}

const toFirm = { ...moveDevices, input: moveDevices.input?.extend({ firmId: Id }) } as unknown as typeof moveDevices;

export function MoveDialog({ devices, isReturn }: { devices: Device[]; isReturn?: boolean }): ReactNode {
  const t = useText();
  const title = t(isReturn ? 'giveBack' : 'issue');
  return (
    <FormDialog
      title={title}
      okText={title}
      endpoint={isReturn ? moveDevices : toFirm}
      initial={{ codes: typed(devices) }}
      toInput={toInput}
    >
      {isReturn ? (
        <Typography.Paragraph type="secondary">{t('returnHelp')}</Typography.Paragraph>
      ) : (
        <Field name="firmId" label={t('issueTo')}>
          <FirmPicker />
        </Field>
      )}
      <CodesField />
      <NoteField />
    </FormDialog>
  );
}

export function StateDialog({ devices }: { devices: Device[] }): ReactNode {
  const [t, say] = [useText(), useSay()];
  const isFirm = useSession(({ firmId }) => firmId !== null);
  const states = isFirm ? (['faulty'] as const) : (['inStock', 'faulty', 'scrapped'] as const);
  return (
    <FormDialog title={t('setState')} endpoint={setDeviceState} initial={{ codes: typed(devices) }} toInput={toInput}>
      <Field name="state" label={t('state')}>
        <Radio.Group options={states.map((value) => ({ value, label: say(STATE_LABELS[value]) }))} />
      </Field>
      <CodesField />
      <NoteField />
    </FormDialog>
  );
}

export function DeviceDialog({ device }: { device: Device }): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('edit')} endpoint={editDevice} record={device} reload={(id) => findRow(listStock, { id }, id)}>
      <FieldRow>
        {(['code', 'serialNumber'] as const).map((name) => (
          <Field key={name} name={name} label={t(name)}>
            <Input />
          </Field>
        ))}
      </FieldRow>
      <KindFields />
    </FormDialog>
  );
}
