import { Button } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { openRepairFromAlarm } from '../../../contract/work-orders/work-order-steps';
import { listWorkOrders } from '../../../contract/work-orders/work-orders';
import { useAction, useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { pathOf } from './labels';
import { useText } from './text';

/** Opens a repair for an alarm in one click, or leads to the one that it has. */
export function RepairButton({ alarmId }: { alarmId: number }): ReactNode {
  const t = useText();
  const can = useCan();
  const navigate = useNavigate();
  const open = useAction(openRepairFromAlarm);
  const { data } = useApi(listWorkOrders, { alarmId }, { enabled: can(listWorkOrders), quiet: true });
  const show = ({ id }: { id: number }): void => void navigate(pathOf(id));

  const repair = data?.list.find(({ stage }) => stage !== 'cancelled');
  if (repair) return <Button onClick={() => show(repair)}>{t('seeRepair', { id: repair.id })}</Button>;
  if (!can(openRepairFromAlarm)) return null;
  return (
    <Button loading={open.isPending} onClick={() => open.mutate({ alarmId }, { onSuccess: show })}>
      {t('openRepair')}
    </Button>
  );
}
