import { Image } from '@tiptap/extension-image';
import { Editor, EditorContent, useEditorState } from '@tiptap/react';
import { StarterKit } from '@tiptap/starter-kit';
import { Button, Typography } from 'antd';
import { type ReactNode, useEffect, useState } from 'react';
import { Dialog } from '../../../kit/dialog/Dialog';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { download } from '../../../kit/download';
import { SafeHtml } from '../../../kit/SafeHtml';
import { useTab, useUnsavedInput } from '../../../kit/tab';
import { say } from '../../../kit/text';
import { Row, Specimen } from '../parts/Specimen';
import { RICH_TEXT_DRAFT } from './drafts';
import styles from './editors.module.css';
import { Toolbar } from './Toolbar';
import { useText } from './text';

function createEditor(): Editor {
  return new Editor({
    extensions: [StarterKit.configure({ link: { openOnClick: false } }), Image],
    content: say(RICH_TEXT_DRAFT),
    editorProps: { attributes: { role: 'textbox', 'aria-multiline': 'true', 'aria-label': useText.now('body') } },
  });
}

function downloadPage(editor: Editor): void {
  // Uploaded pictures have addresses relative to the console.
  const head = `<!doctype html><meta charset="utf-8"><base href="${new URL('.', location.href)}">`;
  download(new Blob([head, editor.getHTML()], { type: 'text/html' }), 'article.html');
}

export default function RichTextEditorPage(): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const { onClosed } = useTab();
  // Not `useEditor`, which destroys the editor, and its text with it, whenever the tab is hidden.
  const [editor] = useState(createEditor);
  useEffect(() => void onClosed(() => editor.destroy()), [editor, onClosed]);

  const { length, isEdited } = useEditorState({
    editor,
    selector: () => ({ length: editor.state.doc.textContent.length, isEdited: editor.can().undo() }),
  });
  useUnsavedInput(isEdited);

  function preview(): void {
    dialog.show(
      <Dialog title={t('preview')} width={760} footer={null}>
        <SafeHtml className={styles.prose} html={editor.getHTML()} />
      </Dialog>,
    );
  }

  const actions = (
    <Row>
      <Button onClick={() => downloadPage(editor)}>{t('download')}</Button>
      <Button type="primary" onClick={preview}>
        {t('preview')}
      </Button>
    </Row>
  );
  return (
    <Specimen title={t('richText')} extra={actions}>
      <div className={styles.frame}>
        <Toolbar editor={editor} />
        <EditorContent className={styles.prose} editor={editor} />
      </div>
      <Typography.Text type="secondary">{t('characters', { length })}</Typography.Text>
      {dialog.element}
    </Specimen>
  );
}
