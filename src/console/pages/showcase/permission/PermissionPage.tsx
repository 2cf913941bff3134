import { Button, Flex, Segmented, Table, Tag, Typography } from 'antd';
import { type ReactNode, useState } from 'react';
import { type Grants, type Guard, passes } from '../../../../contract/kernel/access';
import { expireToken } from '../../../../contract/showcase/token-expiry';
import { useAction } from '../../../kit/api/hooks';
import { Can } from '../../../kit/Can';
import { Facts } from '../../../kit/display/Facts';
import { Columns, Page } from '../../../kit/display/Page';
import { dateTime } from '../../../kit/format';
import { useSession } from '../../../kit/session';
import { getToken } from '../../../kit/token';
import { copy } from '../parts/copy';
import { Readout, Row, Specimen } from '../parts/Specimen';
import { useText } from './text';

const RULES: Guard[] = [
  ['Admin'],
  ['Editor', 'delete:system'],
  { permission: ['read:system'] },
  { role: ['Admin', 'Editor'], mode: 'oneOf' },
  { permission: ['read:system', 'write:system'], mode: 'allOf' },
  { role: ['Editor'], mode: 'except' },
];

const STAND_INS: Record<string, Grants> = {
  Editor: { roles: ['Editor'], permissions: ['read:system', 'write:system'] },
  Test: { roles: ['Test'], permissions: ['read:system'] },
};

function RuleTable(): ReactNode {
  const t = useText();
  const [viewer, setViewer] = useState('me');
  const standIn = STAND_INS[viewer];

  function buttonFor(rule: Guard): ReactNode {
    const button = (
      <Button size="small" onClick={() => copy(JSON.stringify(rule))}>
        {t('copyRule')}
      </Button>
    );
    return standIn ? passes(standIn, rule) && button : <Can need={rule}>{button}</Can>;
  }

  return (
    <Specimen title={t('rules')} hint={t('rulesHint')}>
      <Row>
        <Segmented
          aria-label={t('viewAs')}
          options={[{ value: 'me', label: t('me') }, ...Object.keys(STAND_INS)]}
          value={viewer}
          onChange={setViewer}
        />
      </Row>
      <Table
        size="middle"
        pagination={false}
        tableLayout="fixed"
        dataSource={RULES.map((rule) => ({ rule, key: JSON.stringify(rule) }))}
        columns={[
          { title: t('button'), width: 120, render: (_, { rule }) => buttonFor(rule) },
          { title: t('rule'), render: (_, { key }) => <Typography.Text code>{key}</Typography.Text> },
        ]}
      />
    </Specimen>
  );
}

function Expiry(): ReactNode {
  const t = useText();
  const probe = useAction(expireToken, { announce: false });
  /** When the new token was issued, or null if the old one still served. */
  const [issuedMs, setIssuedMs] = useState<number | null>();

  function provoke(): void {
    const before = getToken();
    probe.mutate(undefined, {
      onSuccess: () => setIssuedMs(getToken() === before ? null : Number(getToken()?.split('-').at(-1))),
    });
  }

  return (
    <Specimen title={t('expiry')} hint={t('expiryHint')}>
      <Row>
        <Button type="primary" loading={probe.isPending} onClick={provoke}>
          {t('provoke')}
        </Button>
      </Row>
      {issuedMs !== undefined && (
        <Readout label={t('outcome')}>
          {issuedMs ? t('refreshed', { time: dateTime(issuedMs) }) : t('stillFresh')}
        </Readout>
      )}
    </Specimen>
  );
}

export default function PermissionPage(): ReactNode {
  const t = useText();
  const { username, roles, permissions, admin } = useSession();
  return (
    <Page>
      <Columns>
        <Specimen title={t('account')} hint={admin ? t('fullAccess') : undefined}>
          <Facts
            items={[
              [t('username'), username],
              [t('roles'), roles.join(', ')],
            ]}
          />
          <Flex wrap gap={6} role="group" aria-label={t('permissions')}>
            {permissions.map((permission) => (
              <Tag key={permission}>{permission}</Tag>
            ))}
          </Flex>
        </Specimen>
        <Expiry />
      </Columns>
      <RuleTable />
    </Page>
  );
}
