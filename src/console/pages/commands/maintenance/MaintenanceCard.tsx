import { Alert, type AlertProps, Button, Card, Flex } from 'antd';
import type { ReactNode } from 'react';
import { DAY_MS } from '../../../../calendar/business-time';
import {
  ACTIONS,
  type CommandStatus,
  canDo,
  getAbilities,
  listCommands,
  sendCommand,
} from '../../../../contract/commands/commands';
import { getUpkeep, listPileSettings } from '../../../../contract/commands/maintenance';
import { MAINTENANCE_ACTIONS } from '../../../../contract/commands/maintenance-requests';
import { WORKAROUNDS } from '../../../../contract/commands/workarounds';
import { useApi } from '../../../kit/api/hooks';
import { useCan } from '../../../kit/Can';
import { COMMAND_STATUS_LABELS } from '../../../kit/charging/labels';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Facts } from '../../../kit/display/Facts';
import { useNowMs } from '../../../kit/display/RelativeTime';
import { dateMinute, dateTime } from '../../../kit/format';
import { useSay } from '../../../kit/text';
import { TariffMisfits } from '../../tariffs/Misfits';
import { Configuration } from './Configuration';
import { ALL_ACTIONS } from './fields';
import { PileFileTransfers } from './file-transfers';
import { type LivePile, MaintenanceDialog } from './MaintenanceDialog';
import { useText } from './text';

const SEVERITIES: Partial<Record<CommandStatus, AlertProps['type']>> = {
  accepted: 'success',
  rejected: 'error',
  unknown: 'warning',
  expired: 'warning',
};

function LatestOutcome({ pileId }: { pileId: number }): ReactNode {
  const say = useSay();
  const nowMs = useNowMs();
  const command = useApi(listCommands, { pileId }).data?.list.find(({ action }) => action in MAINTENANCE_ACTIONS);
  if (!command || (command.status !== 'queued' && nowMs - Date.parse(command.createdAt) > DAY_MS)) return null;
  const outcome = [
    say(ACTIONS[command.action].name),
    command.parameters,
    say(COMMAND_STATUS_LABELS[command.status]),
    command.explanation,
  ];
  return (
    <Alert
      showIcon
      type={SEVERITIES[command.status] ?? 'info'}
      title={outcome.filter(Boolean).join(' · ')}
      description={`${command.createdBy} · ${dateTime(command.createdAt)}`}
    />
  );
}

/** Offers what this pile's protocol can do and this user may, and tells how the last of it went. */
export function MaintenanceCard({ pile }: { pile: LivePile }): ReactNode {
  const t = useText();
  const say = useSay();
  const can = useCan();
  const dialog = useDialog();
  const upkeep = useApi(getUpkeep, { pileId: pile.id }).data;
  const obstacles = useApi(getAbilities, { pileId: pile.id }).data?.obstacles;
  const offered = ALL_ACTIONS.filter(
    (action) =>
      obstacles &&
      !obstacles[action] &&
      can(sendCommand) &&
      can({ access: ACTIONS[action].access ?? sendCommand.access }),
  );
  const limits = upkeep && { locked: upkeep.locked, powerPercent: upkeep.powerPercent };
  const cards = upkeep?.cards && t('cardsSent', { total: upkeep.cards.count, at: dateMinute(upkeep.cards.sentAt) });

  return (
    <>
      <Card role="region" aria-label={t('title')} title={t('title')}>
        <Flex vertical gap="middle">
          {upkeep && (
            <Facts
              items={[
                [t('model'), [pile.vendor, pile.model].filter(Boolean).join(' ')],
                [t('serialNumber'), pile.serialNumber],
                [t('firmwareVersion'), pile.firmware],
                canDo(pile, 'sendCards') && [t('offlineCards'), cards ?? t('notSent')],
                canDo(pile, 'rotateKey') && [
                  t('keyRotated'),
                  upkeep.keyRotatedAt ? dateMinute(upkeep.keyRotatedAt) : t('never'),
                ],
                canDo(pile, 'setWorkLimits') && [t('lock'), t(upkeep.locked ? 'locked' : 'unlocked')],
                canDo(pile, 'setWorkLimits') && [t('powerLimit'), upkeep.powerPercent],
              ]}
            />
          )}
          {upkeep?.limitsPending && canDo(pile, 'setWorkLimits') && (
            <Alert type="warning" showIcon title={t('limitsPending')} />
          )}
          {!!upkeep?.workarounds.length && (
            <Alert
              type="info"
              showIcon
              title={t('workarounds')}
              description={upkeep.workarounds.map((name) => <div key={name}>{say(WORKAROUNDS[name])}</div>)}
            />
          )}
          {upkeep?.keyPending && <Alert type="info" showIcon title={t('keyPending')} />}
          <TariffMisfits misfits={upkeep?.tariffMisfits ?? []} />
          {offered.length > 0 && (
            <Flex wrap gap="small">
              {offered.map((action) => (
                <Button
                  key={action}
                  // Wait for the current limits: the dialog starts from them, and saving it without them would
                  // overwrite them.
                  disabled={action === 'setWorkLimits' && !limits}
                  onClick={() => dialog.show(<MaintenanceDialog pile={pile} action={action} initial={limits} />)}
                >
                  {say(ACTIONS[action].name)}
                </Button>
              ))}
            </Flex>
          )}
          <LatestOutcome pileId={pile.id} />
          <PileFileTransfers pileId={pile.id} />
        </Flex>
        {dialog.element}
      </Card>
      {canDo(pile, 'readConfiguration') && can(listPileSettings) && <Configuration pile={pile} />}
    </>
  );
}
