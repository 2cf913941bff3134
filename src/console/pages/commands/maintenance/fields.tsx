import { Input, Radio, Select } from 'antd';
import type { JSX, ReactNode } from 'react';
import {
  MAINTENANCE_ACTIONS,
  type MaintenanceAction,
  RESET_MODES,
  TRIGGERS,
} from '../../../../contract/commands/maintenance-requests';
import { RESET_MODE_NAMES, TRIGGER_NAMES } from '../../../../contract/commands/request-words';
import type { Protocol } from '../../../../contract/piles/piles';
import { Field } from '../../../kit/form/EndpointForm';
import { NumberInput } from '../../../kit/pickers/NumberInput';
import { useSay } from '../../../kit/text';
import { useText } from './text';

export const ALL_ACTIONS = Object.keys(MAINTENANCE_ACTIONS) as MaintenanceAction[];

export const INITIAL_VALUES: Partial<Record<MaintenanceAction, object>> = {
  reset: { mode: 'idle' },
  setAvailability: { available: true },
  trigger: { message: 'status' },
  setWorkLimits: { locked: false, powerPercent: 100 },
};

/** The endpoint's input is a union, so a field cannot ask it whether it is required. */
const MUST_BE_TYPED = ['url', 'name', 'powerPercent'];

interface FieldsProps {
  action: MaintenanceAction;
  /** Where the command is in the endpoint's input. */
  at?: string[];
  /** The pile's protocol. Undefined in bulk, where the chosen piles may have any. */
  protocol?: Protocol;
  connectors?: number[];
}

/** The parameters of a maintenance command, the same for one pile and in bulk. */
export function MaintenanceFields({ action, at = [], protocol, connectors = [] }: FieldsProps): ReactNode {
  const say = useSay();
  const t = useText();
  const isYkc = protocol === 'ykc';
  const field = (name: string, label: string, control: JSX.Element, extra?: string): ReactNode => (
    <Field name={[...at, name]} label={label} extra={extra} required={MUST_BE_TYPED.includes(name)}>
      {control}
    </Field>
  );
  const choice = (...options: [value: string | boolean, label: string][]): JSX.Element => (
    <Radio.Group options={options.map(([value, label]) => ({ value, label }))} />
  );
  const connector =
    connectors.length > 1 &&
    field(
      'connector',
      t('connector'),
      <Select
        allowClear
        placeholder={action === 'unlock' ? '1' : t('wholePile')}
        options={connectors.map((value) => ({ value }))}
      />,
    );

  switch (action) {
    case 'reset': {
      const modes = RESET_MODES.filter((mode) => mode !== 'hard' || !protocol || protocol === 'ocpp1.6');
      return field(
        'mode',
        t('mode'),
        choice(...modes.map((mode): [string, string] => [mode, say(RESET_MODE_NAMES[mode])])),
      );
    }
    case 'unlock':
      return connector;
    case 'setAvailability':
      return (
        <>
          {field('available', t('state'), choice([true, t('inService')], [false, t('outOfService')]))}
          {connector}
        </>
      );
    case 'trigger': {
      const reports = TRIGGERS.filter((report) => !isYkc || report === 'status' || report === 'meter');
      return (
        <>
          {field(
            'message',
            t('report'),
            choice(...reports.map((report): [string, string] => [report, say(TRIGGER_NAMES[report])])),
          )}
          {connector}
        </>
      );
    }
    case 'changeConfiguration':
      return (
        <>
          {field('name', t('name'), <Input />, t('nameHelp'))}
          {field('value', t('value'), <Input />)}
        </>
      );
    case 'getDiagnostics':
      return field('url', t('uploadTo'), <Input placeholder="ftp://" />);
    case 'updateFirmware':
      if (isYkc) return field('url', t('firmwareUrl'), <Input placeholder="ftp://" />, t('ftpOnly'));
      return (
        <>
          {field('url', t('firmwareUrl'), <Input placeholder="https://" />, protocol ? undefined : t('ftpOnly'))}
          {field('certificate', t('certificate'), <Input.TextArea rows={2} />, t('certificateHelp'))}
          {field('signature', t('signature'), <Input />)}
        </>
      );
    case 'setWorkLimits':
      return (
        <>
          {field('locked', t('lock'), choice([false, t('unlocked')], [true, t('locked')]))}
          {field('powerPercent', t('powerLimit'), <NumberInput />)}
        </>
      );
    default:
      return null;
  }
}

/** The entries of the pile list's bulk menu. */
export const MAINTENANCE_OFFERS = Object.fromEntries(
  ALL_ACTIONS.map((action) => [
    action,
    {
      help: () => useText.now(`${action}Help`),
      fields: <MaintenanceFields action={action} at={['command']} />,
      initial: INITIAL_VALUES[action],
    },
  ]),
);
