import { Button, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  previewRedating,
  previewUndoing,
  redateHandover,
  undoHandover,
} from '../../../../contract/corrections/handovers';
import { transferPile } from '../../../../contract/piles/pile-life';
import type { TimelineEntry } from '../../../../contract/reports/pile-timeline';
import { useCan } from '../../../kit/Can';
import { dateMinute } from '../../../kit/format';
import { EffectDialog } from '../EffectDialog';
import { ReasonField } from '../PreviewDialog';
import { EffectiveAtField, withInstant } from './EffectiveAtField';
import { useText } from './text';

interface HandoverProps {
  id: number;
  entry: TimelineEntry;
}

function Recorded({ entry }: { entry: TimelineEntry }): ReactNode {
  return (
    <Typography.Paragraph>
      {useText()('recorded', { title: entry.title, at: dateMinute(entry.at) })}
    </Typography.Paragraph>
  );
}

function RedateDialog({ id, entry }: HandoverProps): ReactNode {
  const t = useText();
  return (
    <EffectDialog
      title={t('redate')}
      okText={t('redateNow')}
      preview={previewRedating}
      endpoint={redateHandover}
      fixed={{ id }}
      toInput={withInstant}
    >
      <Recorded entry={entry} />
      <EffectiveAtField />
      <ReasonField />
    </EffectDialog>
  );
}

function UndoDialog({ id, entry }: HandoverProps): ReactNode {
  const t = useText();
  return (
    <EffectDialog
      title={t('undo')}
      okText={t('undoNow')}
      danger
      preview={previewUndoing}
      endpoint={undoHandover}
      fixed={{ id }}
    >
      <Recorded entry={entry} />
      <ReasonField />
    </EffectDialog>
  );
}

/** Under a transfer or retirement in a pile's timeline. `show` is the timeline's, as an undoing removes the entry. */
export function HandoverButtons({ entry, show }: { entry: TimelineEntry; show(dialog: ReactNode): void }): ReactNode {
  const t = useText();
  const can = useCan();
  if (!entry.handover || !can(undoHandover) || !can(transferPile)) return null;
  const { id, mayRedate, mayUndo } = entry.handover;
  if (!mayRedate && !mayUndo) return null;
  return (
    <Flex gap="small" style={{ marginTop: 4 }}>
      {mayRedate && (
        <Button size="small" onClick={() => show(<RedateDialog id={id} entry={entry} />)}>
          {t('redate')}
        </Button>
      )}
      {mayUndo && (
        <Button size="small" onClick={() => show(<UndoDialog id={id} entry={entry} />)}>
          {t('undo')}
        </Button>
      )}
    </Flex>
  );
}
