import { Alert, Button, Flex, Select, Spin, Typography, Upload } from 'antd';
import { type ReactNode, useState } from 'react';
import { MIB } from '../../../../contract/files/files';
import { DATE_ORDERS, ENCODINGS } from '../../../../contract/imports/imports';
import { importPrices, MAX_PRICE_BYTES, MAX_PRICE_ROWS, previewPriceImport } from '../../../../contract/imports/prices';
import { useAction } from '../../../kit/api/hooks';
import { Dialog } from '../../../kit/dialog/Dialog';
import { useDialogHost } from '../../../kit/dialog/use-dialog';
import { count } from '../../../kit/format';
import { Icon } from '../../../kit/icons/Icon';
import styles from '../imports.module.css';
import { useText as useImportText } from '../text';
import { PriceRows } from './PriceRows';
import { savePriceTemplate } from './template';
import { useText } from './text';

type Options = Partial<Record<'encoding' | 'sheet' | 'dateOrder' | 'shown', string | undefined>>;

function formOf(file: File, options: Options): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(options)) if (value) form.set(name, value);
  form.set('file', file);
  return form;
}

function FileChoice({ onChoose }: { onChoose(file: File): void }): ReactNode {
  const t = useText();
  function take(file: File): false {
    onChoose(file);
    return false;
  }
  return (
    <>
      <Upload.Dragger accept=".csv,.tsv,.txt,.xlsx,.xls" showUploadList={false} beforeUpload={take}>
        <div className={styles.drop}>
          <Icon name="file-upload-line" />
          <strong>{t('drop')}</strong>
          <Typography.Text type="secondary">
            {t('limits', { rows: count(MAX_PRICE_ROWS), size: MAX_PRICE_BYTES / MIB })}
          </Typography.Text>
        </div>
      </Upload.Dragger>
      <ul className={styles.tips}>
        <li>{t('rowsHelp')}</li>
        <li>{t('seasonHelp')}</li>
        <li>{t('templateHelp')}</li>
      </ul>
      <Flex gap="small" wrap>
        {(['xlsx', 'csv'] as const).map((format) => (
          // A failure has been shown already.
          <Button
            key={format}
            icon={<Icon name="download-2-line" />}
            onClick={() => savePriceTemplate(format).catch(() => undefined)}
          >
            {t(format)}
          </Button>
        ))}
      </Flex>
    </>
  );
}

/** From a sheet of prices, through what it would change, to its import. The server keeps no file, so it is sent twice. */
export function PriceImportDialog(): ReactNode {
  const t = useText();
  const importText = useImportText();
  const { close } = useDialogHost();
  const [draft, setDraft] = useState<{ file: File; options: Options }>();
  const [unread, setUnread] = useState<string>();
  const preview = useAction(previewPriceImport, { quiet: true, announce: false });
  const run = useAction(importPrices, { quiet: true });

  function read(file: File, options: Options): void {
    setDraft({ file, options });
    preview.mutate(formOf(file, options) as never);
  }

  async function choose(file: File): Promise<void> {
    if (file.size > MAX_PRICE_BYTES) return setUnread(t('tooLarge', { size: MAX_PRICE_BYTES / MIB }));
    // A copy, because a browser refuses to send a file again once it has been saved anew.
    const bytes = await file.arrayBuffer().catch(() => undefined);
    setUnread(bytes ? undefined : t('cannotOpen'));
    if (bytes) read(new File([bytes], file.name), {});
  }

  function startOver(): void {
    setDraft(undefined);
    preview.reset();
    run.reset();
  }

  function confirm(): void {
    if (!draft || !preview.data || run.isPending) return;
    run.mutate(formOf(draft.file, { ...draft.options, shown: preview.data.digest }) as never, {
      onSuccess: ({ rows }) => rows.some(({ outcome }) => outcome === 'rejected') || close(),
      onError: ({ status }) => status === 409 && read(draft.file, draft.options),
    });
  }

  const shown = run.data ?? preview.data;
  const rowsWith = (wanted: string) => shown?.rows.filter(({ outcome }) => outcome === wanted) ?? [];
  const counts = {
    changed: rowsWith('changed').length,
    unchanged: rowsWith('unchanged').length,
    rejected: rowsWith('rejected').length,
  };
  const failure = unread ?? preview.error?.message ?? run.error?.message;

  const choice = (
    name: 'encoding' | 'sheet' | 'dateOrder',
    options: { value: string; label: string }[],
    guessed?: string | null,
  ): ReactNode =>
    draft && (
      <Select
        aria-label={t(name)}
        prefix={t(name)}
        placeholder={t('automatic')}
        popupMatchSelectWidth={false}
        style={{ minWidth: 190 }}
        options={options}
        value={draft.options[name] ?? guessed}
        onChange={(value) => read(draft.file, { ...draft.options, [name]: value })}
      />
    );
  const mayBeMisread = preview.isError || counts.rejected > 0;
  const footer = (
    <Flex justify="end" gap="small" wrap>
      <Button onClick={draft ? startOver : close}>{t(draft ? 'another' : 'close')}</Button>
      {run.data && (
        <Button type="primary" onClick={close}>
          {t('close')}
        </Button>
      )}
      {preview.data && !run.data && (
        <Button type="primary" disabled={!counts.changed} loading={run.isPending} onClick={confirm}>
          {t('confirm', { count: counts.changed })}
        </Button>
      )}
    </Flex>
  );

  return (
    <Dialog title={t('title')} width={720} footer={footer}>
      <Flex vertical gap="middle">
        {failure && <Alert type="error" showIcon title={failure} />}
        {!draft && <FileChoice onChoose={choose} />}
        {preview.isPending && <Spin />}
        {shown && (
          <Alert
            type={counts.rejected ? 'warning' : 'info'}
            showIcon
            title={t(run.data ? 'imported' : 'summary', { ...counts, name: draft?.file.name })}
          />
        )}
        {!run.data && shown?.notes.map((note) => <Alert key={note} type="warning" showIcon title={note} />)}
        {!run.data && (mayBeMisread || Number(shown?.sheets.length) > 1) && (
          <Flex gap="small" wrap>
            {shown &&
              shown.sheets.length > 1 &&
              choice(
                'sheet',
                shown.sheets.map((value) => ({ value, label: value })),
                shown.sheet,
              )}
            {shown?.encoding !== null &&
              choice(
                'encoding',
                ENCODINGS.map((value) => ({ value, label: importText(value) })),
                shown?.encoding,
              )}
            {shown &&
              choice(
                'dateOrder',
                DATE_ORDERS.map((value) => ({ value, label: t(value) })),
              )}
          </Flex>
        )}
        {shown && <PriceRows rows={run.data ? rowsWith('rejected') : shown.rows} />}
      </Flex>
    </Dialog>
  );
}
