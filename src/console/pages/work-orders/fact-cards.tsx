import { Button, Card, Flex, Input } from 'antd';
import type { ReactNode } from 'react';
import { getAlarm } from '../../../contract/alarms/alarms';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { editSite } from '../../../contract/work-orders/work-order-steps';
import { installerOf, revealSite } from '../../../contract/work-orders/work-orders';
import { Can, useCan } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { PageLink } from '../../kit/display/PageLink';
import { RecordLink } from '../../kit/display/RecordLink';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { dateMinute } from '../../kit/format';
import { useRevealed } from '../../kit/privacy/use-revealed';
import { useSay } from '../../kit/text';
import { ReachButtons } from './contact';
import { PARKING_LABELS, SUPPLY_LABELS } from './labels';
import { SiteDialog } from './opening-dialogs';
import { EvidenceFacts } from './Review';
import type { StepProps } from './step-parts';
import { DueTime } from './TimeLeft';
import { useText } from './text';
import { Warranties } from './Warranties';

export function SiteCard({ order }: StepProps): ReactNode {
  const t = useText();
  const say = useSay();
  const dialog = useDialog();
  const [revealed, setRevealed] = useRevealed<OutputOf<typeof revealSite>>(order.version);
  const { phone, address, gridAccount } = revealed ?? order;
  const isRepair = order.kind === 'repair';

  const reveal = (
    <FormDialog
      title={t('reveal')}
      okText={t('reveal')}
      endpoint={revealSite}
      fixed={{ id: order.id }}
      onSaved={setRevealed}
    >
      <Field name="reason" label={t('reason')} extra={t('revealHelp')}>
        <Input />
      </Field>
    </FormDialog>
  );
  function edit(): void {
    setRevealed(undefined);
    dialog.show(<SiteDialog order={order} />);
  }
  const actions = (
    <Flex gap="small">
      <Can need={revealSite}>{!revealed && <Button onClick={() => dialog.show(reveal)}>{t('reveal')}</Button>}</Can>
      <Can need={editSite}>{order.endedAt === null && <Button onClick={edit}>{t('editSite')}</Button>}</Can>
    </Flex>
  );
  const owner = (
    <RecordLink to="owner" id={order.ownerId}>
      {order.ownerName}
    </RecordLink>
  );
  const dialable = revealed?.phone ? <a href={`tel:${phone}`}>{phone}</a> : phone;
  return (
    <Card role="region" aria-label={t('site')} title={t('site')} extra={actions}>
      {order.isOwnJob && (
        <Flex wrap gap="small" align="center" style={{ marginBottom: 'var(--ant-margin)' }}>
          <ReachButtons id={order.id} />
        </Flex>
      )}
      <Facts
        items={[
          [t('owner'), owner],
          [t('contactName'), order.contactName],
          [t('phone'), dialable],
          [t('region'), order.regionName],
          [t('address'), address],
          !isRepair && [t('parking'), order.parking && say(PARKING_LABELS[order.parking])],
          !isRepair && [t('consent'), t(order.hasConsent ? 'yes' : 'no')],
          !isRepair && [t('gridAccount'), gridAccount],
          order.kind === 'install' && [t('vin'), order.vin],
          order.kind === 'install' && [t('plate'), order.plate],
          !!order.carModel && [t('carModel'), order.carModel],
          !!order.deviceModel && [t('deviceModel'), order.deviceModel],
          !!order.dealer && [t('dealer'), order.dealer],
          [t(isRepair ? 'fault' : 'description'), order.description],
        ]}
      />
      {dialog.element}
    </Card>
  );
}

export function WorkCard({ order }: StepProps): ReactNode {
  const t = useText();
  const say = useSay();
  const can = useCan();
  const isBuilding = order.kind !== 'repair';
  const pile = (
    <RecordLink to="pile" id={order.pileId}>
      {order.pileCode}
    </RecordLink>
  );
  const alarm = <PageLink to={`/operations/alarms/${order.alarmId}`}>#{order.alarmId}</PageLink>;
  return (
    <Card role="region" aria-label={t('work')} title={t('work')}>
      <Flex vertical gap="middle">
        <Facts
          items={[
            !!order.clientName && [t('client'), order.clientName],
            !!order.orderCode && [t('orderCode'), order.orderCode],
            !!order.managingDepartmentName && [t('managing'), order.managingDepartmentName],
            [t('installer'), installerOf(order)],
            [t('assignee'), order.assigneeName],
            [t('deadline'), order.deadlineAt && dateMinute(order.deadlineAt)],
            !!order.contactDueAt && [t('contactDue'), <DueTime key="contact" at={order.contactDueAt} />],
            !!order.surveyDueAt && [t('surveyDue'), <DueTime key="survey" at={order.surveyDueAt} />],
            !!order.appointmentAt && [t('appointment'), dateMinute(order.appointmentAt)],
            [t('pile'), pile],
            order.rating !== null && [t('rating'), `${order.rating} / 5`],
            order.alarmId !== null && can(getAlarm) && [t('alarm'), alarm],
            isBuilding && [t('supply'), order.supply && say(SUPPLY_LABELS[order.supply])],
            order.supplyName !== null && [t('sharedSupply'), t('wireTo', order)],
            isBuilding && [t('surveyedM'), order.surveyedM],
            isBuilding && [t('laidM'), order.laidM],
          ]}
        />
        {order.stage === 'install' && <EvidenceFacts order={order} />}
        {(!isBuilding || order.warranties.length > 0) && <Warranties warranties={order.warranties} />}
      </Flex>
    </Card>
  );
}
