import { Button, Card, Checkbox, Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { editAppRules, getAppRules } from '../../../contract/owner-app/staff';
import { useApi } from '../../kit/api/hooks';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Copyable } from '../../kit/display/Copyable';
import { Facts } from '../../kit/display/Facts';
import { Loaded } from '../../kit/display/Loaded';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { count, yuan } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { useText } from './text';

type Rules = OutputOf<typeof getAppRules>;

function RulesDialog({ rules: { isOn, platformPercent, unpaidLimitFen, servicePhone } }: { rules: Rules }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('title')}
      endpoint={editAppRules}
      initial={{ isOn, platformPercent, unpaidLimitFen, servicePhone }}
    >
      <Field name="isOn" valuePropName="checked" extra={t('offHelp')}>
        <Checkbox>{t('isOn')}</Checkbox>
      </Field>
      <Field name="servicePhone" label={t('servicePhone')}>
        <Input inputMode="tel" />
      </Field>
      <Field name="platformPercent" label={t('platformPercent')} extra={t('platformHelp')} required>
        <NumberInput />
      </Field>
      <Field name="unpaidLimitFen" label={t('unpaidLimit')} required>
        <NumberInput unit={yuan} />
      </Field>
    </FormDialog>
  );
}

export function AppRulesCard(): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const query = useApi(getAppRules, undefined, { quiet: true });
  const wechatOf = ({ hasWechatNotices, hasWechatSignIn }: Rules): string =>
    hasWechatNotices ? t('wechatBoth') : t(hasWechatSignIn ? 'wechatSignIn' : 'none');
  return (
    <Loaded query={query}>
      {(rules) => (
        <Card
          title={t('title')}
          extra={<Button onClick={() => dialog.show(<RulesDialog rules={rules} />)}>{t('edit')}</Button>}
        >
          <Facts
            items={[
              [t('state'), t(rules.isOn ? 'on' : 'off')],
              [t('address'), <Copyable key="url">{rules.url}</Copyable>],
              [t('users'), count(rules.userCount)],
              [t('sms'), t(rules.sms ?? 'noSms')],
              [t('wechat'), wechatOf(rules)],
              [
                t('servicePhone'),
                rules.servicePhone ?? (
                  <Typography.Text key="none" type="warning">
                    {t('noServicePhone')}
                  </Typography.Text>
                ),
              ],
              [t('platformPercent'), rules.platformPercent],
              [t('unpaidLimit'), yuan(rules.unpaidLimitFen)],
            ]}
          />
          {dialog.element}
        </Card>
      )}
    </Loaded>
  );
}
