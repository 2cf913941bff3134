import { Button, Input, Modal, Select } from 'antd';
import { type ReactNode, useState } from 'react';
import {
  deleteWorkflows,
  editWorkflow,
  listWorkflows,
  MAX_NAME_LENGTH,
  NODE_TYPES,
  type Workflow,
} from '../../../../contract/showcase/workflows';
import { useAction, useApi } from '../../../kit/api/hooks';
import { DeleteDialog } from '../../../kit/dialog/ConfirmDialog';
import { Dialog } from '../../../kit/dialog/Dialog';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Loaded } from '../../../kit/display/Loaded';
import { ColourTag } from '../../../kit/display/StatusTag';
import { useUnsavedInput } from '../../../kit/tab';
import { Row, Specimen } from '../parts/Specimen';
import { fromGraph, toGraph } from './drawing';
import { FlowEditor } from './FlowEditor';
import styles from './flow.module.css';
import { useText } from './text';
import { useSketch } from './use-sketch';

interface EditorProps {
  saved: Workflow[];
  /** Read once. Undefined begins a new workflow. */
  first: Workflow | undefined;
  open(id?: number): void;
}

function WorkflowEditor({ saved, first, open }: EditorProps): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const [modal, modalHolder] = Modal.useModal();
  const save = useAction(editWorkflow);
  const sketch = useSketch(() => fromGraph(first ?? { nodes: [], edges: [] }));
  const [name, setName] = useState(first?.name ?? t('untitled'));
  const graph = toGraph(sketch);
  const content = JSON.stringify([name, graph]);
  const [stored, setStored] = useState({ id: first?.id, version: first?.version, content });
  const { id, version } = stored;
  const isDirty = content !== stored.content;
  useUnsavedInput(isDirty);

  function leaveFor(next?: number): void {
    if (isDirty) modal.confirm({ title: t('discard'), onOk: () => open(next) });
    else open(next);
  }

  function submit(): void {
    save.mutate({ id, version, name, ...graph }, { onSuccess: (identity) => setStored({ ...identity, content }) });
  }

  function showData(): void {
    dialog.show(
      <Dialog title={t('data')} footer={null}>
        <pre className={styles.data}>{JSON.stringify(graph, null, 2)}</pre>
      </Dialog>,
    );
  }

  const chooser = (
    <Select
      aria-label={t('savedOnes')}
      placeholder={t('savedOnes')}
      style={{ width: 200 }}
      options={saved.map((workflow) => ({ value: workflow.id, label: workflow.name }))}
      value={saved.some((workflow) => workflow.id === id) ? id : undefined}
      onChange={leaveFor}
    />
  );
  return (
    <Specimen title={t('workflow')} hint={t('hint')} extra={chooser}>
      <Row>
        <Input
          aria-label={t('name')}
          placeholder={t('name')}
          style={{ width: 240 }}
          maxLength={MAX_NAME_LENGTH}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <Button type="primary" disabled={!name.trim()} loading={save.isPending} onClick={submit}>
          {t('save')}
        </Button>
        <Button onClick={() => leaveFor()}>{t('create')}</Button>
        <Button onClick={showData}>{t('data')}</Button>
        {id && (
          <>
            <Button onClick={() => leaveFor(id)}>{t('reload')}</Button>
            <Button
              danger
              onClick={() =>
                dialog.show(<DeleteDialog endpoint={deleteWorkflows} records={[{ id, name }]} onDone={() => open()} />)
              }
            >
              {t('delete')}
            </Button>
          </>
        )}
        {isDirty && <ColourTag colour="var(--ant-color-warning)">{t('unsaved')}</ColourTag>}
      </Row>
      <FlowEditor sketch={sketch} kinds={NODE_TYPES} hasBranches />
      {dialog.element}
      {modalHolder}
    </Specimen>
  );
}

export default function WorkflowPage(): ReactNode {
  const query = useApi(listWorkflows, { pageSize: 100 });
  /** Each opening mounts a new editor. Until the first, the newest workflow is shown. */
  const [opening, setOpening] = useState<{ serial: number; workflow: Workflow | undefined }>();

  async function open(id?: number): Promise<void> {
    const workflow = id ? (await query.refetch()).data?.list.find((saved) => saved.id === id) : undefined;
    setOpening((last) => ({ serial: (last?.serial ?? 0) + 1, workflow }));
  }

  return (
    <Loaded query={query}>
      {({ list }) => (
        <WorkflowEditor key={opening?.serial} saved={list} first={opening ? opening.workflow : list[0]} open={open} />
      )}
    </Loaded>
  );
}
