import * as chineseCommands from '@uiw/react-md-editor/commands-cn';
import MDEditor, { commands as englishCommands } from '@uiw/react-md-editor/nohighlight';
import { Button } from 'antd';
import { type ReactNode, useMemo, useState } from 'react';
import rehypeSanitize from 'rehype-sanitize';
import { useIsDark, useIsMobile } from '../../../kit/appearance';
import { download } from '../../../kit/download';
import { useUnsavedInput } from '../../../kit/tab';
import { useLanguage } from '../../../kit/text';
import { Specimen } from '../parts/Specimen';
import { MARKDOWN_DRAFT } from './drafts';
import styles from './editors.module.css';
import { useText } from './text';

const MAX_LENGTH = 100_000;

/** The preview's own plugins are left out: they let a comment set attributes, and add links that change the hash. */
const PREVIEW = {
  pluginsFilter: <Plugins,>(kind: string, plugins: Plugins) => (kind === 'rehype' ? [rehypeSanitize] : plugins),
};

export default function MarkdownEditorPage(): ReactNode {
  const t = useText();
  const language = useLanguage();
  const isMobile = useIsMobile();
  const [typed, setTyped] = useState<string>();
  const markdown = typed ?? MARKDOWN_DRAFT[language];
  useUnsavedInput(typed !== undefined);

  const toolbar = useMemo(() => {
    const { getCommands, getExtraCommands } = language === 'zh' ? chineseCommands : englishCommands;
    // Two buttons are left out: help opens another host, and an HTML comment is pointless as the preview shows no HTML.
    const commands = getCommands().filter(({ name }) => name !== 'help' && name !== 'comment');
    return { commands, extraCommands: getExtraCommands() };
  }, [language]);

  const save = (): void => download(new Blob([markdown], { type: 'text/markdown' }), 'article.md');
  return (
    <Specimen title={t('markdown')} hint={t('markdownHint')} extra={<Button onClick={save}>{t('download')}</Button>}>
      <div className={styles.markdown} data-color-mode={useIsDark() ? 'dark' : 'light'}>
        <MDEditor
          {...toolbar}
          height={520}
          preview={isMobile ? 'edit' : 'live'}
          previewOptions={PREVIEW}
          textareaProps={{ 'aria-label': t('body'), maxLength: MAX_LENGTH }}
          value={markdown}
          onChange={(text) => setTyped(text ?? '')}
        />
      </div>
    </Specimen>
  );
}
