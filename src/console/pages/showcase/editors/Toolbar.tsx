import { type ChainedCommands, type Editor, useEditorState } from '@tiptap/react';
import { Button, Upload } from 'antd';
import type { ReactNode } from 'react';
import { behindMask, showError } from '../../../kit/feedback';
import { Icon } from '../../../kit/icons/Icon';
import { PICTURE_TYPES, upload } from '../parts/upload';
import styles from './editors.module.css';
import { LinkButton } from './LinkButton';
import { useText } from './text';

interface Tool {
  name: keyof typeof useText.wording.zh;
  icon: string;
  run(chain: ChainedCommands): ChainedCommands;
  /** The mark or node that lights it, for a tool that toggles. */
  active?: [name: string, attributes?: object];
}

const TOOLS: Tool[] = [
  { name: 'undo', icon: 'arrow-go-back-line', run: (chain) => chain.undo() },
  { name: 'redo', icon: 'arrow-go-forward-line', run: (chain) => chain.redo() },
  {
    name: 'heading',
    icon: 'h-2',
    run: (chain) => chain.toggleHeading({ level: 2 }),
    active: ['heading', { level: 2 }],
  },
  {
    name: 'subheading',
    icon: 'h-3',
    run: (chain) => chain.toggleHeading({ level: 3 }),
    active: ['heading', { level: 3 }],
  },
  { name: 'bold', icon: 'bold', run: (chain) => chain.toggleBold(), active: ['bold'] },
  { name: 'italic', icon: 'italic', run: (chain) => chain.toggleItalic(), active: ['italic'] },
  { name: 'underline', icon: 'underline', run: (chain) => chain.toggleUnderline(), active: ['underline'] },
  { name: 'strike', icon: 'strikethrough', run: (chain) => chain.toggleStrike(), active: ['strike'] },
  { name: 'bulletList', icon: 'list-unordered', run: (chain) => chain.toggleBulletList(), active: ['bulletList'] },
  { name: 'orderedList', icon: 'list-ordered', run: (chain) => chain.toggleOrderedList(), active: ['orderedList'] },
  { name: 'blockquote', icon: 'double-quotes-l', run: (chain) => chain.toggleBlockquote(), active: ['blockquote'] },
  { name: 'codeBlock', icon: 'code-box-line', run: (chain) => chain.toggleCodeBlock(), active: ['codeBlock'] },
  { name: 'rule', icon: 'separator', run: (chain) => chain.setHorizontalRule() },
];

export function Toolbar({ editor }: { editor: Editor }): ReactNode {
  const t = useText();
  const states = useEditorState({
    editor,
    selector: () =>
      TOOLS.map(({ run, active }) => ({
        isOn: active && editor.isActive(...active),
        isOff: !active && !run(editor.can().chain()).run(),
      })),
  });

  async function insertPicture(file: File): Promise<false> {
    try {
      if (!PICTURE_TYPES.includes(file.type)) throw new Error(t('notPicture', { name: file.name }));
      const { url, name } = await behindMask(upload(file));
      editor.chain().focus().setImage({ src: url, alt: name }).run();
    } catch (error) {
      showError((error as Error).message);
    }
    // Tells antd not to send the file itself.
    return false;
  }

  return (
    <div className={styles.toolbar} role="toolbar" aria-label={t('toolbar')}>
      {TOOLS.map(({ name, icon, run }, index) => (
        <Button
          key={name}
          color={states[index]?.isOn ? 'primary' : 'default'}
          variant={states[index]?.isOn ? 'filled' : 'text'}
          icon={<Icon name={icon} />}
          title={t(name)}
          aria-label={t(name)}
          aria-pressed={states[index]?.isOn}
          disabled={states[index]?.isOff}
          onClick={() => run(editor.chain().focus()).run()}
        />
      ))}
      <LinkButton editor={editor} />
      <Upload accept={PICTURE_TYPES.join()} showUploadList={false} beforeUpload={insertPicture}>
        <Button type="text" icon={<Icon name="image-add-line" />} aria-label={t('image')} title={t('image')} />
      </Upload>
    </div>
  );
}
