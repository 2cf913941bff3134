import type { ReactNode } from 'react';
import { sendCommand } from '../../../../contract/commands/commands';
import { listPileSettings } from '../../../../contract/commands/maintenance';
import { SECRET_SETTING } from '../../../../contract/commands/maintenance-requests';
import { useApi } from '../../../kit/api/hooks';
import { dateTime } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useEmbeddedList } from '../../../kit/list/use-list';
import { type LivePile, MaintenanceDialog } from './MaintenanceDialog';
import { useText } from './text';

const ACCESS_LABELS = { true: { zh: '只读', en: 'Read-only' }, false: { zh: '可修改', en: 'Changeable' } };

function SettingTable({ pile }: { pile: LivePile }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('configuration')}
      list={useEmbeddedList(listPileSettings, { pileId: pile.id })}
      columns={[
        { field: 'name', title: t('name'), filter: 'text' },
        { field: 'value', title: t('value'), width: 280 },
        { field: 'readOnly', title: t('access'), labels: ACCESS_LABELS },
        { field: 'readAt', title: t('readAt'), format: dateTime },
      ]}
      actions={[
        {
          label: t('change'),
          need: sendCommand,
          when: ({ name, readOnly }) => !readOnly && !SECRET_SETTING.test(name),
          // A value with its password masked must not be sent back as it is shown.
          dialog: ({ name, value }) => (
            <MaintenanceDialog
              pile={pile}
              action="changeConfiguration"
              initial={{ name, value: value?.includes('****') ? '' : value }}
            />
          ),
        },
      ]}
      empty={t('noSettings')}
    />
  );
}

/** Takes up no room until the pile's settings have been read. */
export function Configuration({ pile }: { pile: LivePile }): ReactNode {
  return useApi(listPileSettings, { pileId: pile.id, pageSize: 1 }).data?.total ? <SettingTable pile={pile} /> : null;
}
