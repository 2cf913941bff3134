import { Alert, Button, Card, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import { canDo, getAbilities, sendCommand } from '../../../../contract/commands/commands';
import type { OutputOf } from '../../../../contract/kernel/endpoint';
import type { Pile } from '../../../../contract/piles/piles';
import { getPileSchedule, type Schedule } from '../../../../contract/power/schedules';
import { useApi } from '../../../kit/api/hooks';
import { Can } from '../../../kit/Can';
import { ConfirmDialog } from '../../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Loaded } from '../../../kit/display/Loaded';
import { StatusTag } from '../../../kit/display/StatusTag';
import { dateMinute } from '../../../kit/format';
import { Icon } from '../../../kit/icons/Icon';
import { RemoveDialog, ScheduleDialog, ValleyButton } from './actions';
import { useText } from './text';
import { WeekStrip } from './WeekStrip';
import { SCHEDULE_STATUS_LABELS, useScheduleWords } from './wording';

/** A schedule in one line, and what holds it up if it is not in force. */
export function ScheduleState({ schedule }: { schedule: Schedule }): ReactNode {
  const t = useText();
  const words = useScheduleWords();
  const { plan, windows, status, heldPlan, acceptedAt, commandStatus } = schedule;
  const whyPending = words.whyPending(schedule);
  return (
    <>
      <Flex wrap align="center" gap="small">
        <StatusTag label={SCHEDULE_STATUS_LABELS[status]} />
        <strong>{words.plan(plan, windows)}</strong>
      </Flex>
      {whyPending && (
        <Alert
          showIcon
          type={commandStatus === 'rejected' ? 'error' : 'info'}
          title={whyPending}
          description={heldPlan && t(acceptedAt ? 'stillHeld' : 'heldLost', { plan: words.plan(heldPlan) })}
        />
      )}
    </>
  );
}

function ScheduleView({
  pile,
  schedule,
  valley,
  lifted,
  isOnSupply,
  limitedConnectors,
}: { pile: Pile } & OutputOf<typeof getPileSchedule>): ReactNode {
  const t = useText();
  const words = useScheduleWords();
  const dialog = useDialog();
  const { code } = pile;
  const isLimit = schedule?.plan.kind === 'limit';
  // With several charges in progress, each one that keeps to the schedule has a button of its own.
  const hasSeveral = limitedConnectors.length + Number(lifted) > 1;
  const targets = hasSeveral ? limitedConnectors.map((connector) => connector || undefined) : [undefined];
  const chargeNow = (connector: number | undefined): ReactNode => (
    <ConfirmDialog endpoint={sendCommand} input={{ code, action: 'chargeNow', connector }} okText={t('chargeNow')}>
      {t('askChargeNow', { code: connector ? t('connectorOf', { code, connector }) : code })}
    </ConfirmDialog>
  );

  return (
    <Flex vertical gap="middle">
      {schedule ? (
        <ScheduleState schedule={schedule} />
      ) : (
        <Typography.Text type="secondary">
          {t(isOnSupply ? 'noneOnSupply' : 'none')} {valley.length > 0 && t('valleyIs', { hours: words.hours(valley) })}
        </Typography.Text>
      )}
      {schedule && !isLimit && <WeekStrip windows={schedule.windows} />}
      {schedule?.status === 'active' && schedule.acceptedAt && (
        <Typography.Text type="secondary">
          {t(isOnSupply ? 'keptBySupply' : isLimit ? 'acceptedLimit' : 'accepted', {
            at: dateMinute(schedule.acceptedAt),
          })}
        </Typography.Text>
      )}
      {lifted && <Alert type="success" showIcon title={t(hasSeveral ? 'partlyLifted' : 'lifted')} />}
      <Can need={sendCommand}>
        <Flex wrap gap="small">
          {!schedule && valley.length > 0 && <ValleyButton code={code} />}
          {schedule?.heldPlan &&
            targets.map((connector) => (
              <Button
                key={connector ?? 0}
                type="primary"
                icon={<Icon name="flashlight-line" />}
                disabled={(lifted && !hasSeveral) || !pile.online}
                onClick={() => dialog.show(chargeNow(connector))}
              >
                {connector ? t('chargeNowOn', { connector }) : t('chargeNow')}
              </Button>
            ))}
          <Button onClick={() => dialog.show(<ScheduleDialog code={code} schedule={schedule} valley={valley} />)}>
            {t(schedule ? 'edit' : 'create')}
          </Button>
          {schedule && (
            <Button danger onClick={() => dialog.show(<RemoveDialog code={code} />)}>
              {t('remove')}
            </Button>
          )}
        </Flex>
      </Can>
      {dialog.element}
    </Flex>
  );
}

/** The schedule part of a pile's page. */
export function ScheduleCard({ pile }: { pile: Pile }): ReactNode {
  const t = useText();
  const obstacles = useApi(getAbilities, { pileId: pile.id }).data?.obstacles;
  const enabled = canDo(pile, 'setSchedule') && !obstacles?.setSchedule;
  const query = useApi(getPileSchedule, { id: pile.id }, { quiet: true });
  const words = useScheduleWords();
  const serverPlan = query.data?.serverPlan;
  const withoutSchedule = serverPlan
    ? t('byServer', { plan: words.plan(serverPlan, serverPlan.kind === 'valley' ? query.data?.valley : []) })
    : t('unsupported');
  return (
    <Card role="region" aria-label={t('schedule')} title={t('schedule')}>
      {enabled ? (
        <Loaded query={query}>{(data) => <ScheduleView pile={pile} {...data} />}</Loaded>
      ) : (
        <Typography.Text type="secondary">
          {canDo(pile, 'setSchedule') ? obstacles?.setSchedule : withoutSchedule}
        </Typography.Text>
      )}
    </Card>
  );
}
