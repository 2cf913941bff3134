import { Alert, Form } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { startBulkJob } from '../../../../contract/commands/bulk';
import { ACTIONS, type CommandAction } from '../../../../contract/commands/commands';
import type { PileChoice } from '../../../../contract/piles/pile-choice';
import { FormDialog } from '../../../kit/form/FormDialog';
import { OverrideField } from '../../../kit/form/OverrideField';
import { count as formatCount } from '../../../kit/format';
import { useSay } from '../../../kit/text';
import { OFFERS } from './offers';
import { useText } from './text';

interface Targeted {
  target: PileChoice;
  /** How many piles, or owners, that is. */
  count: number;
}

/** Says which piles an action is for. */
export function useTargetWords({ target: { ids, ownerIds, filter = {} }, count }: Targeted): string {
  const t = useText();
  const kind = (ids && 'ids') || (ownerIds && 'ownerIds') || (Object.keys(filter).length ? 'filter' : 'all');
  return t('appliesTo', { target: t(kind, { count, total: formatCount(count) }) });
}

/** Starts a bulk job, and goes to its page. */
export function BulkDialog({ action, ...targeted }: Targeted & { action: CommandAction }): ReactNode {
  const t = useText();
  const say = useSay();
  const navigate = useNavigate();
  const offer = OFFERS[action];
  return (
    <FormDialog
      title={t('title', { action: say(ACTIONS[action].name) })}
      okText={t('run')}
      width={600}
      endpoint={startBulkJob}
      fixed={{ piles: targeted.target }}
      initial={{ command: offer?.initial }}
      toInput={({ command, ...rest }) => ({ ...rest, command: { ...(command as object), action } })}
      onSaved={({ id }) => navigate(`/operations/bulkJobs/${id}`)}
    >
      <Form.Item>
        <Alert
          showIcon
          type={targeted.target.filter ? 'warning' : 'info'}
          title={useTargetWords(targeted)}
          description={offer?.help()}
        />
      </Form.Item>
      {offer?.fields}
      {action === 'updateFirmware' && <OverrideField name="allowMixedModels">{t('mixedModels')}</OverrideField>}
    </FormDialog>
  );
}
