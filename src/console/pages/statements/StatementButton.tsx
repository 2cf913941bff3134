import { Button } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { getStatement } from '../../../contract/statements/statements';
import { Can } from '../../kit/Can';
import { useText } from './text';

export function StatementButton({ ownerId }: { ownerId: number }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  return (
    <Can need={getStatement}>
      <Button onClick={() => navigate(`/billing/statements/${ownerId}`)}>{t('statements')}</Button>
    </Can>
  );
}
