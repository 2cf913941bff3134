import { Button, Form, Input, Switch } from 'antd';
import { type ReactNode, useId } from 'react';
import type { RouteMeta } from '../../../../contract/menus/route';
import { IconPicker } from '../../../kit/pickers/IconPicker';
import { changeRouteMeta, flattenRoutes, useRouteTree } from '../../../kit/routes';
import { useTab } from '../../../kit/tab';
import { useTabs } from '../../../kit/tabs/store';
import { Specimen } from '../parts/Specimen';
import { useText } from './text';

/** Each route's meta as it was before this page first changed it. It outlives the page, as the changes do. */
const originals = new Map<string, RouteMeta>();

export default function DynamicMetaPage(): ReactNode {
  const t = useText();
  const { key } = useTab();
  const name = useTabs(({ tabs }) => tabs.find((tab) => tab.key === key)?.name ?? '');
  const [form] = Form.useForm<RouteMeta>();

  /** An empty field stands for the original value. */
  function apply({ title, icon, badge, dot }: RouteMeta): void {
    const present = flattenRoutes(useRouteTree.getState() ?? []).find((route) => route.name === name)?.meta ?? {};
    const original = originals.get(name) ?? present;
    originals.set(name, original);
    const titles = title?.trim() ? { title } : { title: original.title, titleEn: original.titleEn };
    changeRouteMeta(
      { name },
      { ...titles, icon: icon ?? original.icon, badge: badge || original.badge, dot: dot ?? original.dot },
    );
  }

  function restore(): void {
    form.resetFields();
    apply({});
  }

  return (
    <Specimen title={t('meta')} hint={t('metaHint')}>
      <Form
        name={useId()}
        form={form}
        layout="vertical"
        style={{ maxWidth: 360 }}
        onValuesChange={(_, all) => apply(all)}
      >
        <Form.Item name="title" label={t('title')}>
          <Input allowClear maxLength={20} />
        </Form.Item>
        <Form.Item name="badge" label={t('badge')}>
          <Input allowClear maxLength={4} placeholder="New" />
        </Form.Item>
        <Form.Item name="icon" label={t('icon')}>
          <IconPicker />
        </Form.Item>
        <Form.Item name="dot" label={t('dot')}>
          <Switch />
        </Form.Item>
        <Button onClick={restore}>{t('restore')}</Button>
      </Form>
    </Specimen>
  );
}
