import { Button, Form, type FormRule, Input } from 'antd';
import { type ReactNode, useId } from 'react';
import { useNavigate } from 'react-router';
import { Specimen } from '../parts/Specimen';
import { isWebAddress } from '../parts/web-address';
import { useText } from './text';

export default function SearchPage(): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const webOnly: FormRule = {
    required: true,
    validator: (_, url = '') =>
      isWebAddress(url.trim()) ? Promise.resolve() : Promise.reject(new Error(t('refused'))),
  };
  return (
    <Specimen title={t('open')} hint={t('hint')}>
      <Form<{ url: string; title: string }>
        name={useId()}
        layout="vertical"
        style={{ maxWidth: 560 }}
        initialValues={{ url: new URL('showcase/lights.html', location.href).href, title: t('guide') }}
        onFinish={({ url, title }) => navigate(`/other/iframe/view?${new URLSearchParams({ url: url.trim(), title })}`)}
      >
        <Form.Item name="url" label={t('address')} rules={[webOnly]}>
          <Input allowClear inputMode="url" />
        </Form.Item>
        <Form.Item name="title" label={t('title')}>
          <Input allowClear maxLength={40} />
        </Form.Item>
        <Button type="primary" htmlType="submit">
          {t('submit')}
        </Button>
      </Form>
    </Specimen>
  );
}
