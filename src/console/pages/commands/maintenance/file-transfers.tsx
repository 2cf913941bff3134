import { Flex, Progress, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  type FileTransfer,
  type FileTransferKind,
  type FileTransferStage,
  listFileTransfers,
} from '../../../../contract/commands/maintenance';
import { pileWordsIn } from '../../../../contract/commands/pile-words';
import { useApi } from '../../../kit/api/hooks';
import { RelativeTime } from '../../../kit/display/RelativeTime';
import { type Labels, StatusTag } from '../../../kit/display/StatusTag';
import { useLanguage, useSay } from '../../../kit/text';

export const KIND_LABELS: Labels<FileTransferKind> = {
  firmware: { zh: '固件升级', en: 'Firmware update' },
  diagnostics: { zh: '诊断日志', en: 'Diagnostics' },
};

export const STAGE_LABELS: Labels<FileTransferStage> = {
  requested: { zh: '已下发', en: 'Requested', tone: 'idle' },
  transferring: { zh: '传输中', en: 'Transferring', tone: 'busy' },
  installing: { zh: '安装中', en: 'Installing', tone: 'busy' },
  done: { zh: '已完成', en: 'Done', tone: 'good' },
  failed: { zh: '失败', en: 'Failed', tone: 'bad' },
};

const STEPS: FileTransferStage[] = ['requested', 'transferring', 'installing', 'done'];

function FileTransferLine({ fileTransfer }: { fileTransfer: FileTransfer }): ReactNode {
  const say = useSay();
  const language = useLanguage();
  const { kind, stage, detail, url, fileName, firmwareBefore, firmwareNow, updatedAt } = fileTransfer;
  const steps = STEPS.filter((step) => step !== 'installing' || kind === 'firmware');
  const hasChanged = kind === 'firmware' && firmwareBefore && firmwareNow !== firmwareBefore;
  const facts = [
    stage === 'failed' && detail && pileWordsIn(language, detail),
    hasChanged && `${firmwareBefore} → ${firmwareNow}`,
    fileName,
    url,
  ];
  return (
    <Flex wrap align="center" gap="small">
      <strong>{say(KIND_LABELS[kind])}</strong>
      {stage !== 'failed' && (
        <Progress
          aria-label={say(KIND_LABELS[kind])}
          steps={steps.length}
          percent={((steps.indexOf(stage) + 1) / steps.length) * 100}
          showInfo={false}
          strokeColor="var(--ant-color-primary)"
        />
      )}
      <StatusTag label={STAGE_LABELS[stage]} />
      <Typography.Text type="secondary" style={{ overflowWrap: 'anywhere' }}>
        {facts.filter(Boolean).join(' · ')} · <RelativeTime at={updatedAt} />
      </Typography.Text>
    </Flex>
  );
}

export function PileFileTransfers({ pileId }: { pileId: number }): ReactNode {
  const fileTransfers = useApi(listFileTransfers, { pileId }).data?.list;
  return fileTransfers?.map((fileTransfer) => <FileTransferLine key={fileTransfer.id} fileTransfer={fileTransfer} />);
}
