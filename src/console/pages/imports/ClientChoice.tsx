import { Alert, Checkbox, Flex } from 'antd';
import type { ReactNode } from 'react';
import { PageLink } from '../../kit/display/PageLink';
import { ClientPicker, useChoosesClient, useClients } from '../../kit/pickers/parties';
import { useText } from './text';
import type { Draft } from './use-draft';

/** Whose applications a file holds. It is asked before the file, since every row's outcome depends on it. */
export function ClientChoice({ draft: { options, change } }: { draft: Draft }): ReactNode {
  const t = useText();
  const [clients, choosesClient] = [useClients(), useChoosesClient()];
  if (clients?.length === 0)
    return <Alert type="info" showIcon title={<PageLink to="/service/clients">{t('addClientFirst')}</PageLink>} />;
  return (
    <Flex gap="middle" align="center" wrap style={{ marginTop: 'var(--ant-margin)' }}>
      {choosesClient && (
        <ClientPicker
          aria-label={t('client')}
          placeholder={t('chooseClient')}
          style={{ minWidth: 200 }}
          value={options.clientId}
          onChange={(id) => change({ clientId: id as number | undefined })}
        />
      )}
      <Checkbox checked={options.skipVinCheck} onChange={({ target }) => change({ skipVinCheck: target.checked })}>
        {t('skipVinCheck')}
      </Checkbox>
    </Flex>
  );
}
