import type { Editor } from '@tiptap/react';
import { Button, Input, Popover } from 'antd';
import { type ReactNode, useState } from 'react';
import { showError } from '../../../kit/feedback';
import { Icon } from '../../../kit/icons/Icon';
import { isWebAddress } from '../parts/web-address';
import { useText } from './text';

export function LinkButton({ editor }: { editor: Editor }): ReactNode {
  const t = useText();
  const [open, setOpen] = useState(false);

  function apply(typed: string): void {
    const href = typed.trim();
    if (href && !isWebAddress(href)) {
      showError(t('badLink'));
      return;
    }
    const chain = editor.chain().focus().extendMarkRange('link');
    const hasText = !editor.state.selection.empty || editor.isActive('link');
    if (!href) chain.unsetLink();
    else if (hasText) chain.setLink({ href });
    else chain.insertContent({ type: 'text', text: href, marks: [{ type: 'link', attrs: { href } }] });
    chain.run();
    setOpen(false);
  }

  const form = (): ReactNode => (
    <Input.Search
      autoFocus
      aria-label={t('linkAddress')}
      placeholder={t('linkAddress')}
      defaultValue={editor.getAttributes('link').href}
      enterButton={t('apply')}
      style={{ width: 300 }}
      onSearch={apply}
    />
  );
  return (
    <Popover trigger="click" destroyOnHidden open={open} onOpenChange={setOpen} content={form}>
      <Button type="text" icon={<Icon name="link" />} aria-label={t('link')} title={t('link')} />
    </Popover>
  );
}
