import { Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { Warranty } from '../../../contract/work-orders/warranties';
import { COVER_NAMES } from '../../../contract/work-orders/work-words';
import { StatusTag } from '../../kit/display/StatusTag';
import { useSay } from '../../kit/text';
import { useText } from './text';

const IN_FORCE = { zh: '在保', en: 'In force', tone: 'good' } as const;
const LAPSED = { zh: '不在保', en: 'Not in force', tone: 'idle' } as const;

export function Warranties({ warranties }: { warranties: Warranty[] }): ReactNode {
  const t = useText();
  const say = useSay();
  if (!warranties.length) return <Typography.Text type="secondary">{t('noWarranty')}</Typography.Text>;
  return (
    <Flex wrap gap="8px 32px">
      {warranties.map(({ cover, firstDay, lastDay, inForce }) => (
        <Flex key={cover} wrap gap="small" align="center">
          <strong>{say(COVER_NAMES[cover])}</strong>
          <span>
            {firstDay} – {lastDay}
          </span>
          <StatusTag label={inForce ? IN_FORCE : LAPSED} />
        </Flex>
      ))}
    </Flex>
  );
}
