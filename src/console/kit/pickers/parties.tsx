import { Select } from 'antd';
import type { ReactNode } from 'react';
import { listClientChoices } from '../../../contract/clients/clients';
import { listFirmChoices } from '../../../contract/firms/firms';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { useApi } from '../api/hooks';
import { Field } from '../form/EndpointForm';
import { useSession } from '../session';
import type { ControlProps } from './control';
import { usePartyText } from './text';

// The other companies that a record can name: its client, and its firm.

type Named = { id: number; name: string };

function NamePicker({
  choices,
  value,
  onChange,
  ...control
}: ControlProps<number | string> & { choices: Named[] | undefined }): ReactNode {
  return (
    <Select<number>
      {...control}
      allowClear
      showSearch={{ optionFilterProp: 'label' }}
      popupMatchSelectWidth={false}
      loading={!choices}
      options={choices?.map(({ id, name }) => ({ value: id, label: name }))}
      value={value && choices ? Number(value) : undefined}
      onChange={(chosen) => onChange?.(chosen)}
    />
  );
}

export function useClients(): Named[] | undefined {
  return useApi(listClientChoices, undefined, { background: true }).data?.list;
}

export function useFirms(): OutputOf<typeof listFirmChoices>['list'] | undefined {
  return useApi(listFirmChoices, undefined, { background: true }).data?.list;
}

export function ClientPicker(props: ControlProps<number | string>): ReactNode {
  return <NamePicker {...props} choices={useClients()} />;
}

export function FirmPicker(props: ControlProps<number | string>): ReactNode {
  return <NamePicker {...props} choices={useFirms()} />;
}

export function useClientName(): (id: number | null) => string | undefined {
  const clients = useClients();
  return (id) => clients?.find((client) => client.id === id)?.name;
}

/** False where there are no clients, and for a client's own account. */
export function useChoosesClient(): boolean {
  const isClient = useSession(({ clientId }) => clientId !== null);
  return !!useClients()?.length && !isClient;
}

/** A record's `clientId`. The field is left out where there is nothing to choose. */
export function ClientField({ hint }: { hint?: string }): ReactNode {
  const t = usePartyText();
  if (!useChoosesClient()) return null;
  return (
    <Field name="clientId" label={t('client')} extra={hint ?? t('clientHint')}>
      <ClientPicker />
    </Field>
  );
}
