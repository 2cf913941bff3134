import { Button, Checkbox, Typography } from 'antd';
import type { ReactNode } from 'react';
import { openInstallation } from '../../../contract/work-orders/work-order-steps';
import { editWorkRules, getWorkRules, type WorkRules } from '../../../contract/work-orders/work-orders';
import { useApi } from '../../kit/api/hooks';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { yuan } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { InstallationDialog, MoveDialog, RepairDialog } from './opening-dialogs';
import { useText } from './text';

function RulesDialog({ rules }: { rules: WorkRules }): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('rules')} endpoint={editWorkRules} initial={rules}>
      <Typography.Paragraph type="secondary">{t('rulesHelp')}</Typography.Paragraph>
      <FieldRow>
        <Field name="packageM" label={t('packageM')}>
          <NumberInput />
        </Field>
        <Field name="fenPerMetre" label={t('pricePerMetre')}>
          <NumberInput unit={yuan} />
        </Field>
        {(['deviceYears', 'worksYears'] as const).map((name) => (
          <Field key={name} name={name} label={t(name)}>
            <NumberInput />
          </Field>
        ))}
      </FieldRow>
      <Field name="refuseOddReadings" valuePropName="checked">
        <Checkbox>{t('refuseOddReadings')}</Checkbox>
      </Field>
    </FormDialog>
  );
}

/** The buttons that open work orders, above the list and the board. */
export function Toolbar(): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const { data: rules } = useApi(getWorkRules, undefined, { quiet: true });
  return (
    <>
      <Can need={openInstallation}>
        {/* An application needs an owner to choose or to add. */}
        <Can need={['read:owner', 'write:owner']}>
          <Button type="primary" icon={<Icon name="add-line" />} onClick={() => dialog.show(<InstallationDialog />)}>
            {t('openInstallation')}
          </Button>
        </Can>
        <Button onClick={() => dialog.show(<RepairDialog />)}>{t('openRepair')}</Button>
        <Button onClick={() => dialog.show(<MoveDialog />)}>{t('openMove')}</Button>
      </Can>
      <Can need={editWorkRules}>
        <Button disabled={!rules} onClick={() => rules && dialog.show(<RulesDialog rules={rules} />)}>
          {t('rules')}
        </Button>
      </Can>
      {dialog.element}
    </>
  );
}
