import type { UseQueryResult } from '@tanstack/react-query';
import { Button, Card, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type { getStatementTotals } from '../../../contract/statements/statements';
import type { ApiError } from '../../kit/api/client';
import { Facts } from '../../kit/display/Facts';
import { Loaded } from '../../kit/display/Loaded';
import { count, dateTime, kwh, yuan } from '../../kit/format';
import { partsOf } from './split';
import { useText } from './text';

type Totals = OutputOf<typeof getStatementTotals>;

function Figures({ totals }: { totals: Totals }): ReactNode {
  const t = useText();
  const parts = partsOf([totals]).map(({ name, field }): [string, ReactNode] => {
    const fen = totals[field];
    return [t(name), fen === null ? null : yuan(fen)];
  });
  return (
    <Flex vertical gap="middle">
      <Facts large items={[[t('total'), yuan(totals.totalFen)], ...parts]} />
      <Facts
        items={[
          [t('orderCount'), count(totals.orderCount)],
          [t('energy'), kwh(totals.energyWh)],
          [t('cost'), yuan(totals.costFen)],
          [t('adjustment'), yuan(totals.adjustmentFen)],
          [t('income'), yuan(totals.incomeFen)],
        ]}
      />
      <Typography.Text type="secondary">
        {t('summedAt', { at: dateTime(totals.summedAt) })}
        {totals.unsplitFen !== 0 && <div>{t('unsplitRule')}</div>}
      </Typography.Text>
    </Flex>
  );
}

/** They are not kept live, because summing a large fleet takes seconds. */
export function GrandTotals({ query }: { query: UseQueryResult<Totals, ApiError> }): ReactNode {
  const t = useText();
  const again = (
    <Button loading={query.isFetching} onClick={() => query.refetch()}>
      {t('sumAgain')}
    </Button>
  );
  return (
    <Card role="region" aria-label={t('grandTotals')} title={t('grandTotals')} extra={again}>
      <Loaded query={query}>{(totals) => <Figures totals={totals} />}</Loaded>
    </Card>
  );
}
