import { Alert, Card, Steps } from 'antd';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import type { ImportKind } from '../../../contract/imports/import-fields';
import { getImport } from '../../../contract/imports/imports';
import { useApi } from '../../kit/api/hooks';
import { Loaded } from '../../kit/display/Loaded';
import { HeadCard, Page } from '../../kit/display/Page';
import { useUnsavedInput } from '../../kit/tab';
import { ClientChoice } from './ClientChoice';
import { ColumnChoice } from './ColumnChoice';
import { EncodingChoice } from './EncodingChoice';
import { FileChoice } from './FileChoice';
import { History } from './History';
import styles from './imports.module.css';
import { PreviewCard } from './PreviewCard';
import { RunReport } from './RunReport';
import { useText } from './text';
import { useDraft } from './use-draft';

function Run({ id, onAgain }: { id: string; onAgain(): void }): ReactNode {
  const query = useApi(getImport, { id }, { quiet: true });
  return <Loaded query={query}>{(run) => <RunReport run={run} onAgain={onAgain} />}</Loaded>;
}

/** From a file to its result. The import's id is in the address, so that a reload comes back to it. */
export function ImportFlow({ kind }: { kind: ImportKind }): ReactNode {
  const t = useText();
  const draft = useDraft(kind);
  const [params, setParams] = useSearchParams();
  const runId = params.get('id');
  const { preview, failure } = draft;
  useUnsavedInput(draft.file !== undefined);

  function show(id?: number): void {
    draft.clear();
    setParams(id ? { id: String(id) } : {}, { replace: true });
  }

  async function start(): Promise<void> {
    const id = await draft.start();
    if (id) show(id);
  }

  const steps = (['stepFile', 'stepCheck', 'stepResult'] as const).map((step) => ({ title: t(step) }));
  const draftStep = preview ? 1 : 0;
  return (
    <Page>
      <HeadCard title={t(`${kind}Title`)}>
        <Steps className={styles.steps} size="small" responsive={false} current={runId ? 2 : draftStep} items={steps} />
        {kind === 'workOrder' && !runId && <ClientChoice draft={draft} />}
      </HeadCard>
      {runId && <Run id={runId} onAgain={() => show()} />}
      {!runId && !preview && (
        <Card classNames={{ body: styles.stack }}>
          {failure && <Alert type="error" showIcon title={failure} />}
          {draft.mayNeedEncoding && <EncodingChoice draft={draft} />}
          <FileChoice kind={kind} draft={draft} />
        </Card>
      )}
      {!runId && preview && <ColumnChoice kind={kind} draft={draft} preview={preview} />}
      {!runId && preview && <PreviewCard kind={kind} draft={draft} preview={preview} onStart={start} />}
      {!preview && <History kind={kind} onOpen={show} />}
    </Page>
  );
}
