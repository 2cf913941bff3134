import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';
import { Columns, Page } from '../../../kit/display/Page';
import { message, notification } from '../../../kit/feedback';
import { Icon } from '../../../kit/icons/Icon';
import { Row, Specimen } from '../parts/Specimen';
import { useText } from './text';

const SEVERITIES = ['success', 'info', 'warning', 'error'] as const;
type Severity = (typeof SEVERITIES)[number];

const ICONS = {
  success: 'checkbox-circle-fill',
  info: 'information-fill',
  warning: 'error-warning-fill',
  error: 'close-circle-fill',
};

function SeverityButtons({ onPress }: { onPress(severity: Severity): void }): ReactNode {
  const t = useText();
  return (
    <Row>
      {SEVERITIES.map((severity) => (
        <Button
          key={severity}
          icon={<Icon name={ICONS[severity]} style={{ color: `var(--ant-color-${severity})` }} />}
          onClick={() => onPress(severity)}
        >
          {t(severity)}
        </Button>
      ))}
    </Row>
  );
}

export default function NoticePage(): ReactNode {
  const t = useText();
  return (
    <Page>
      <Columns>
        <Specimen title={t('messages')} hint={t('messagesHint')}>
          <SeverityButtons onPress={(severity) => message[severity](t(`${severity}Words`))} />
        </Specimen>
        <Specimen title={t('notifications')} hint={t('notificationsHint')}>
          <SeverityButtons
            onPress={(severity) => notification[severity]({ title: t(severity), description: t(`${severity}Words`) })}
          />
        </Specimen>
      </Columns>
      <Specimen title={t('alerts')}>
        {SEVERITIES.map((severity) => (
          <Alert key={severity} showIcon type={severity} title={t(`${severity}Words`)} />
        ))}
      </Specimen>
    </Page>
  );
}
