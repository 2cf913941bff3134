import { Button } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { type ApiKey, deleteApiKeys, editApiKey, listApiKeys } from '../../../../contract/accounts/api-keys';
import { roleNameIn } from '../../../../contract/accounts/role-names';
import { RelativeTime } from '../../../kit/display/RelativeTime';
import type { Labels } from '../../../kit/display/StatusTag';
import { BLANK, dateMinute } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useClientColumn } from '../../../kit/list/party-columns';
import { useList } from '../../../kit/list/use-list';
import { useDepartmentName } from '../../../kit/pickers/DepartmentPicker';
import { useLanguage } from '../../../kit/text';
import { ApiKeyDialog } from './ApiKeyDialog';
import { useText } from './text';

const STATUSES: Labels<ApiKey['status']> = {
  active: { zh: '有效', en: 'Active', tone: 'good' },
  expired: { zh: '已过期', en: 'Expired', tone: 'idle' },
  suspended: { zh: '已暂停：需要新的负责人', en: 'Stopped: needs a new keeper', tone: 'bad' },
};

export default function ApiKeyListPage(): ReactNode {
  const t = useText();
  const language = useLanguage();
  const navigate = useNavigate();
  const departmentName = useDepartmentName();
  return (
    <DataTable
      title={t('keys')}
      summary={t('summary')}
      list={useList(listApiKeys)}
      toolbar={<Button onClick={() => navigate('/setting/apiReference')}>{t('reference')}</Button>}
      columns={[
        { field: 'name', title: t('name'), width: 220, filter: 'text' },
        { field: 'ending', title: t('key'), format: (ending) => `hpk_…${ending}` },
        { field: 'status', title: t('status'), labels: STATUSES },
        { field: 'role', title: t('role'), format: (role) => roleNameIn(language, role) },
        ...useClientColumn<ApiKey>(),
        { field: 'departmentId', title: t('department'), format: (id) => departmentName(id) ?? BLANK },
        { field: 'keeper', title: t('keeper') },
        { field: 'validUntil', title: t('validUntil'), render: ({ validUntil }) => validUntil ?? t('forever') },
        {
          field: 'lastUsedAt',
          title: t('lastUsed'),
          format: dateMinute,
          render: ({ lastUsedAt }) => <RelativeTime at={lastUsedAt} />,
        },
        { field: 'createdAt', title: t('createdAt'), format: dateMinute, hidden: true },
      ]}
      editing={{ need: editApiKey, addLabel: t('addKey'), dialog: (apiKey) => <ApiKeyDialog apiKey={apiKey} /> }}
      deleting={{ endpoint: deleteApiKeys, nameOf: ({ name }) => name }}
      empty={t('noKeys')}
    />
  );
}
