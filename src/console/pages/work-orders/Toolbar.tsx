import { Button, Checkbox, Typography } from 'antd';
import type { ReactNode } from 'react';
import { openInstallation } from '../../../contract/work-orders/work-order-steps';
import type { WorkRules } from '../../../contract/work-orders/work-orders';
import { editWorkRules, getWorkRules, type WorkOrder } from '../../../contract/work-orders/work-orders';
import { useApi } from '../../kit/api/hooks';
import { Can, useCan } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { Icon } from '../../kit/icons/Icon';
import type { Params } from '../../kit/list/use-list';
import { useClients } from '../../kit/pickers/parties';
import { useSession } from '../../kit/session';
import { TermsFields, termsInput } from '../clients/TermsFields';
import { WorkbookDialog } from '../clients/WorkbookDialog';
import { ImportButton } from '../imports/ImportButton';
import { DispatchManyDialog } from './DispatchManyDialog';
import { InstallationDialog, MoveDialog, RepairDialog } from './opening-dialogs';
import { useText } from './text';

function RulesDialog({ rules }: { rules: WorkRules }): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('rules')} width={720} endpoint={editWorkRules} initial={rules} toInput={termsInput}>
      <Typography.Paragraph type="secondary">{t('rulesHelp')}</Typography.Paragraph>
      <TermsFields />
      <Field name="refuseOddReadings" valuePropName="checked">
        <Checkbox>{t('refuseOddReadings')}</Checkbox>
      </Field>
    </FormDialog>
  );
}

/** The buttons above the list and the board. Dispatching takes the ticked work orders, or else all that match. */
export function Toolbar({ filters, selected }: { filters: Params; selected: WorkOrder[] }): ReactNode {
  const t = useText();
  const [dialog, can, clients] = [useDialog(), useCan(), useClients()];
  const { clientId, firmId } = useSession();
  const { data: rules } = useApi(getWorkRules, undefined, { quiet: true, enabled: can(editWorkRules) });
  const isOperator = clientId === null && firmId === null;
  const ownClient = clients?.find(({ id }) => id === clientId);
  const choice = selected.length ? { ids: selected.map(({ id }) => id) } : { filter: filters };
  return (
    <>
      <Can need={openInstallation}>
        {/* An application needs an owner to choose or to add. */}
        <Can need={['read:owner', 'write:owner']}>
          <Button type="primary" icon={<Icon name="add-line" />} onClick={() => dialog.show(<InstallationDialog />)}>
            {t('openInstallation')}
          </Button>
        </Can>
        {firmId === null && <ImportButton kind="workOrder" />}
        {isOperator && (
          <Button onClick={() => dialog.show(<DispatchManyDialog choice={choice} />)}>{t('dispatchMany')}</Button>
        )}
        <Button onClick={() => dialog.show(<RepairDialog />)}>{t('openRepair')}</Button>
        <Button onClick={() => dialog.show(<MoveDialog />)}>{t('openMove')}</Button>
      </Can>
      {ownClient && <Button onClick={() => dialog.show(<WorkbookDialog client={ownClient} />)}>{t('workbook')}</Button>}
      <Can need={editWorkRules}>
        <Button disabled={!rules} onClick={() => rules && dialog.show(<RulesDialog rules={rules} />)}>
          {t('rules')}
        </Button>
      </Can>
      {dialog.element}
    </>
  );
}
