import { Button, Flex, Result } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { detailAddress } from '../parts/sample-columns';
import { useText } from './text';

/** What a form shows once its record is in the sample table. */
export function Stored({ title, id, onAnother }: { title: string; id: number; onAnother(): void }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  return (
    <Result status="success" title={title} styles={{ body: { background: 'none', padding: 0 } }}>
      <Flex wrap justify="center" gap="small">
        <Button type="primary" onClick={() => navigate(detailAddress({ id }))}>
          {t('open')}
        </Button>
        <Button onClick={onAnother}>{t('another')}</Button>
      </Flex>
    </Result>
  );
}
