import { Alert, Button, Empty } from 'antd';
import type { ReactNode } from 'react';
import { config } from '../../../kit/config';
import { Page } from '../../../kit/display/Page';
import { clearErrorLog, useErrorLog } from '../../../kit/error-log';
import { Row, Specimen } from '../parts/Specimen';
import { useText } from './text';

export default function ErrorLogPage(): ReactNode {
  const t = useText();
  const errors = useErrorLog();

  function throwError(): never {
    throw new Error(t('thrown'));
  }

  const clear = (
    <Button disabled={!errors.length} onClick={clearErrorLog}>
      {t('clear')}
    </Button>
  );
  return (
    <Page>
      <Specimen title={t('errorLog')} hint={t('errorLogHint')}>
        {!config.errorLog && <Alert type="warning" showIcon title={t('logIsOff')} />}
        <Row>
          <Button danger onClick={throwError}>
            {t('throwError')}
          </Button>
          <Button danger onClick={() => void Promise.reject(new Error(t('rejected')))}>
            {t('rejectPromise')}
          </Button>
        </Row>
      </Specimen>
      <Specimen title={t('captured', { total: errors.length })} extra={clear}>
        {errors.toReversed().map(({ id, message, url }) => (
          <Alert key={id} type="error" showIcon title={message} description={url} />
        ))}
        {!errors.length && <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('nothingCaptured')} />}
      </Specimen>
    </Page>
  );
}
