import { Progress } from 'antd';
import type { ReactNode } from 'react';
import type { BulkJob } from '../../../../contract/commands/bulk';
import { count } from '../../../kit/format';
import { useText } from './text';

/** How many piles have an outcome, of whatever kind. */
export function JobProgress({ job: { total, pending, failed } }: { job: BulkJob }): ReactNode {
  const t = useText();
  return (
    <Progress
      aria-label={t('progress')}
      style={{ minWidth: 180, margin: 0 }}
      // A fixed width for the figures gives every row's bar the same length.
      styles={{ indicator: { minWidth: '4.5em', justifyContent: 'end', textAlign: 'end' } }}
      status="normal"
      strokeColor={failed ? 'var(--ant-color-warning)' : 'var(--ant-color-primary)'}
      percent={Math.floor((100 * (total - pending)) / total)}
      format={() => `${count(total - pending)} / ${count(total)}`}
    />
  );
}
