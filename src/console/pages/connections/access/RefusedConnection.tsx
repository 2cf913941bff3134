import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { getUpkeep } from '../../../../contract/commands/maintenance';
import type { Pile } from '../../../../contract/piles/piles';
import { useApi } from '../../../kit/api/hooks';
import { PROTOCOL_LABELS } from '../../../kit/charging/labels';
import { dateTime } from '../../../kit/format';
import { useSay } from '../../../kit/text';
import { useText } from './text';

/** Says why a pile that keeps dialling in is still offline. */
export function RefusedConnection({ pile }: { pile: Pile }): ReactNode {
  const t = useText();
  const say = useSay();
  const refused = useApi(getUpkeep, { pileId: pile.id }, { enabled: !pile.online, background: true }).data?.refused;
  if (!refused || pile.online) return null;
  return (
    <Alert
      type="error"
      showIcon
      title={t('refusedAt', { time: dateTime(refused.at), ip: refused.ip })}
      description={t(refused.why, { code: pile.code, protocol: say(PROTOCOL_LABELS[pile.protocol]) })}
    />
  );
}
