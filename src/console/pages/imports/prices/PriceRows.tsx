import { Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { PriceImport } from '../../../../contract/imports/prices';
import { StatusTag } from '../../../kit/display/StatusTag';
import { useText } from './text';

/** In the order in which they are listed. */
const TONES = { rejected: 'bad', changed: 'busy', unchanged: 'idle' } as const;
const OUTCOMES = Object.keys(TONES);

export function PriceRows({ rows }: { rows: PriceImport['rows'] }): ReactNode {
  const t = useText();
  const { zh, en } = useText.wording;
  return (
    <Flex vertical gap="middle" role="list">
      {rows
        .toSorted((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome))
        .map(({ row, outcome, tariff, effectiveOn, changes, reason }) => (
          <Flex key={row} vertical role="listitem" style={{ overflowWrap: 'anywhere' }}>
            <Flex wrap gap="small" align="center">
              <StatusTag label={{ zh: zh[outcome], en: en[outcome], tone: TONES[outcome] }} />
              <strong>{tariff}</strong>
              {effectiveOn && t('from', { day: effectiveOn })}
            </Flex>
            {changes.map((change) => (
              <div key={change}>{change}</div>
            ))}
            {reason && <Typography.Text type={outcome === 'rejected' ? 'danger' : 'warning'}>{reason}</Typography.Text>}
          </Flex>
        ))}
    </Flex>
  );
}
