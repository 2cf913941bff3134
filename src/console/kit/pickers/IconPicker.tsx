import { Button, Empty, Flex, Input, Pagination, Popover, Spin } from 'antd';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { ICON_PAGE_SIZE, listIcons } from '../../../contract/menus/icons';
import { useApi } from '../api/hooks';
import { LoadFailure } from '../display/Loaded';
import { Icon } from '../icons/Icon';
import type { ControlProps } from './control';
import styles from './IconPicker.module.css';
import { useIconText } from './text';

function IconGrid({ chosen, choose }: { chosen: string | null | undefined; choose(name?: string): void }): ReactNode {
  const t = useIconText();
  const [{ title, pageNo }, setQuery] = useState({ title: '', pageNo: 1 });
  const { data, error, refetch } = useApi(listIcons, { title, pageNo }, { keepPrevious: true, quiet: true });
  return (
    <Flex vertical gap="small" className={styles.panel} role="dialog" aria-label={t('choose')}>
      <Input
        autoFocus
        allowClear
        maxLength={100}
        aria-label={t('search')}
        placeholder={t('search')}
        prefix={<Icon name="search-line" />}
        value={title}
        onChange={({ target }) => setQuery({ title: target.value, pageNo: 1 })}
      />
      {error && <LoadFailure error={error} retry={refetch} />}
      {!data && !error && <Spin />}
      {data?.total === 0 && <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('none')} />}
      <div className={styles.grid}>
        {data?.list.map((name) => (
          <button
            key={name}
            type="button"
            title={name}
            aria-label={name}
            aria-pressed={name === chosen}
            onClick={() => choose(name)}
          >
            <Icon name={name} size={18} />
          </button>
        ))}
      </div>
      <Flex justify="space-between" align="center">
        <Button size="small" disabled={!chosen} onClick={() => choose()}>
          {t('clear')}
        </Button>
        <Pagination
          simple={{ readOnly: true }}
          size="small"
          showSizeChanger={false}
          current={pageNo}
          pageSize={ICON_PAGE_SIZE}
          total={data?.total}
          onChange={(page) => setQuery({ title, pageNo: page })}
        />
      </Flex>
    </Flex>
  );
}

/** Picks a Remix Icon's name from a searchable, paged popover. */
export function IconPicker({ value, onChange, placeholder, ...control }: ControlProps<string>): ReactNode {
  const t = useIconText();
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);

  function close(): void {
    setOpen(false);
    button.current?.focus();
  }

  function choose(name?: string): void {
    onChange?.(name);
    close();
  }

  /** A dialog around the picker must not close with it. */
  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    close();
  }

  const content = (
    <div role="none" onKeyDown={closeOnEscape}>
      <IconGrid chosen={value} choose={choose} />
    </div>
  );
  return (
    <Popover
      trigger="click"
      placement="bottomLeft"
      destroyOnHidden
      open={open}
      onOpenChange={setOpen}
      content={content}
    >
      <Button
        {...control}
        ref={button}
        aria-haspopup="dialog"
        aria-expanded={open}
        icon={<Icon name={value || 'apps-2-line'} />}
      >
        {value || placeholder || t('choose')}
      </Button>
    </Popover>
  );
}
