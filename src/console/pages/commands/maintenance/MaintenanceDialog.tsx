import { Alert, Typography } from 'antd';
import type { ReactNode } from 'react';
import { ACTIONS, sendCommand } from '../../../../contract/commands/commands';
import type { MaintenanceAction } from '../../../../contract/commands/maintenance-requests';
import type { Connector, Pile } from '../../../../contract/piles/piles';
import { FormDialog } from '../../../kit/form/FormDialog';
import { useSay } from '../../../kit/text';
import { INITIAL_VALUES, MaintenanceFields } from './fields';
import { useText } from './text';

export type LivePile = Pile & { connectors: Connector[] };

interface MaintenanceDialogProps {
  pile: LivePile;
  action: MaintenanceAction;
  initial?: object | undefined;
}

export function MaintenanceDialog({ pile, action, initial }: MaintenanceDialogProps): ReactNode {
  const t = useText();
  const say = useSay();
  const connectors = pile.connectors.map(({ number }) => number).filter(Boolean);
  return (
    <FormDialog
      title={`${say(ACTIONS[action].name)} · ${pile.code}`}
      okText={t('send')}
      width={520}
      endpoint={sendCommand}
      fixed={{ code: pile.code, action }}
      initial={{ ...INITIAL_VALUES[action], ...initial }}
    >
      <Typography.Paragraph>{t(`${action}Help`)}</Typography.Paragraph>
      <MaintenanceFields action={action} protocol={pile.protocol} connectors={connectors} />
      {!pile.online && <Alert type="warning" showIcon title={t('offline')} />}
    </FormDialog>
  );
}
