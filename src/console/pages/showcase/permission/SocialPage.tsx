import { Alert, Button, Steps } from 'antd';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { getProfile } from '../../../../contract/accounts/profile';
import { getSignInOptions } from '../../../../contract/accounts/sign-in';
import { useApi } from '../../../kit/api/hooks';
import { Facts } from '../../../kit/display/Facts';
import { Loaded } from '../../../kit/display/Loaded';
import { Columns } from '../../../kit/display/Page';
import { goToProvider } from '../../../kit/entrance/social';
import { showError } from '../../../kit/feedback';
import { Row, Specimen } from '../parts/Specimen';
import { useText } from './text';

function Provider({ provider }: { provider: string }): ReactNode {
  const t = useText();
  const { pathname } = useLocation();
  const profile = useApi(getProfile).data;
  const linked = profile?.links.map(({ label }) => label).join(', ');

  function leave(purpose: 'signIn' | 'link'): void {
    // An identity that is not this account's may sign in as someone who cannot open this page.
    const redirect = purpose === 'link' || linked ? pathname : '/';
    goToProvider({ purpose, redirect }).catch((error: Error) => showError(error.message));
  }

  return (
    <>
      <Facts
        items={[
          [t('username'), profile?.username],
          [t('linked'), linked],
        ]}
      />
      <Row>
        <Button onClick={() => leave('link')}>{t('link', { provider })}</Button>
        <Button type="primary" onClick={() => leave('signIn')}>
          {t('signIn', { provider })}
        </Button>
      </Row>
    </>
  );
}

export default function SocialPage(): ReactNode {
  const t = useText();
  const options = useApi(getSignInOptions);
  const steps = (['leave', 'prove', 'enter'] as const).map((step) => ({
    title: t(step),
    content: t(`${step}Words`),
    status: 'process' as const,
  }));
  return (
    <Columns>
      <Specimen title={t('social')} hint={t('socialHint')}>
        <Loaded query={options}>
          {({ social }) =>
            social ? <Provider provider={social} /> : <Alert type="info" showIcon title={t('noProvider')} />
          }
        </Loaded>
      </Specimen>
      <Specimen title={t('how')}>
        <Steps orientation="vertical" size="small" items={steps} />
      </Specimen>
    </Columns>
  );
}
