import { Alert, Button, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  editSupply,
  getSupply,
  listSupplies,
  listSupplyPiles,
  type SupplyDetail,
  type SupplyPile,
} from '../../../contract/supplies/supplies';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { Columns, HeadCard } from '../../kit/display/Page';
import { RecordLink } from '../../kit/display/RecordLink';
import { RecordPage } from '../../kit/display/RecordPage';
import { SectionTabs } from '../../kit/display/SectionTabs';
import { StatusTag } from '../../kit/display/StatusTag';
import { count, dateMinute } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { useTabTitle } from '../../kit/tab';
import { CapDialog, CapNotice } from './Caps';
import { LoadHistory, PhaseLoads } from './Loads';
import { CONTROL_LABELS, SAFETY_LABELS, STATE_LABELS } from './labels';
import { SupplyDialog } from './SupplyDialog';
import { SupplyTable } from './SupplyTable';
import { useText } from './text';
import { WhatFits } from './WhatFits';

function Piles({ supplyId }: { supplyId: number }): ReactNode {
  const t = useText();
  const phaseOf = ({ phase }: SupplyPile): string => phase ?? t('allPhases');
  return (
    <DataTable
      title={t('pileCount')}
      list={useEmbeddedList(listSupplyPiles, { supplyId })}
      columns={[
        { field: 'code', title: t('pile'), filter: 'text', link: ({ id }) => ['pile', id] },
        { field: 'state', title: t('state'), labels: STATE_LABELS, filter: 'select' },
        { field: 'place', title: t('place') },
        { field: 'readyAt', title: t('readyAt'), format: dateMinute },
        { field: 'allowedAmps', title: t('allowedAmps'), format: count },
        { field: 'drawnAmps', title: t('drawnAmps'), format: count },
        { field: 'phase', title: t('phase'), render: phaseOf, exported: phaseOf },
        { field: 'supplyName', title: t('supply') },
        { field: 'control', title: t('control'), labels: CONTROL_LABELS, filter: 'select' },
      ]}
      empty={t('noPiles')}
    />
  );
}

function Below({ parentId }: { parentId: number }): ReactNode {
  return <SupplyTable title={useText()('below')} list={useEmbeddedList(listSupplies, { parentId })} />;
}

function SupplyFacts({ supply }: { supply: SupplyDetail }): ReactNode {
  const t = useText();
  const { parentId, meterAt } = supply;
  const reserve = supply.reserve.map(({ fromHour, toHour, amps }) => {
    const hours = fromHour % 24 === toHour % 24 ? t('allDay') : `${fromHour}:00–${toHour}:00`;
    return <div key={`${hours} ${amps}`}>{`${hours} ${amps} A`}</div>;
  });
  const parent = (
    <RecordLink to="supply" id={parentId}>
      {supply.parentName}
    </RecordLink>
  );
  return (
    <>
      <Facts
        large
        items={[
          [t('maxAmps'), count(supply.maxAmps)],
          [t('pileCount'), count(supply.pileCount)],
          [t('charging'), count(supply.chargingCount)],
          [t('queued'), count(supply.queuedCount)],
        ]}
      />
      <Facts
        items={[
          parentId !== null && [t('parent'), parent],
          [t('reserve'), reserve.length ? reserve : t('noReserve')],
          meterAt !== null && [
            t('meter'),
            t(supply.isMeterFresh ? 'meterFresh' : 'meterStale', { at: dateMinute(meterAt) }),
          ],
          [t('bestPhase'), supply.bestPhase],
        ]}
      />
    </>
  );
}

function SupplyView({ supply }: { supply: SupplyDetail }): ReactNode {
  const [t, dialog] = [useText(), useDialog()];
  const { id, name, isSafe, uncontrolledCount, turnlessCount } = supply;
  useTabTitle(name);
  const actions = (
    <Can need={editSupply}>
      <Button onClick={() => dialog.show(<CapDialog supplyId={id} />)}>{t('addCap')}</Button>
      <Button onClick={() => dialog.show(<SupplyDialog supply={supply} />)}>{t('edit')}</Button>
    </Can>
  );
  return (
    <>
      <HeadCard title={name} tags={<StatusTag label={SAFETY_LABELS[`${isSafe}`]} />} actions={actions}>
        <Flex vertical gap="middle">
          {!isSafe && <Alert showIcon type="error" title={t('unsafe')} />}
          {uncontrolledCount > 0 && (
            <Alert showIcon type="warning" title={t('uncontrolled', { count: uncontrolledCount })} />
          )}
          {turnlessCount > 0 && <Alert showIcon type="warning" title={t('turnless', { count: turnlessCount })} />}
          {supply.caps.map((cap) => (
            <CapNotice key={cap.id} cap={cap} />
          ))}
          <SupplyFacts supply={supply} />
          <Typography.Text type="secondary">{t('breaker')}</Typography.Text>
        </Flex>
      </HeadCard>
      <Columns>
        <PhaseLoads supply={supply} />
        <LoadHistory supplyId={id} />
      </Columns>
      <SectionTabs
        sections={[
          { key: 'piles', label: t('pileCount'), content: <Piles supplyId={id} /> },
          { key: 'below', label: t('below'), content: <Below parentId={id} /> },
          { key: 'fits', label: t('whatFits'), content: <WhatFits supply={supply} /> },
        ]}
      />
      {dialog.element}
    </>
  );
}

export default function SupplyPage(): ReactNode {
  return <RecordPage endpoint={getSupply}>{(supply) => <SupplyView supply={supply} />}</RecordPage>;
}
