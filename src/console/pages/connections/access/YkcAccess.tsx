import { Alert, Descriptions } from 'antd';
import type { ReactNode } from 'react';
import { Copyable } from '../../../kit/display/Copyable';
import { useText } from './text';

/** What to type into a YKC pile. */
export function YkcAccess({ code, ykc }: { code: string; ykc: { host: string; port: number } | null }): ReactNode {
  const t = useText();
  if (!ykc) return <Alert type="warning" showIcon title={t('ykcOff')} />;
  return (
    <>
      <span>{t('ykcIntro')}</span>
      <Descriptions
        bordered
        size="small"
        column={1}
        items={[
          { label: t('host'), children: <Copyable>{ykc.host}</Copyable> },
          { label: t('port'), children: <Copyable>{String(ykc.port)}</Copyable> },
          { label: t('pile'), children: <Copyable>{code}</Copyable> },
        ]}
      />
      <Alert type="warning" showIcon title={t('ykcRisk')} />
    </>
  );
}
