import { Button, Typography } from 'antd';
import type { ReactNode } from 'react';
import { editRateCard, type Firm, RateCard } from '../../../contract/firms/firms';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { HeadCard } from '../../kit/display/Page';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import type { Values } from '../../kit/form/values';
import { yuan } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { useSession } from '../../kit/session';
import { useText } from './text';

const RATES = RateCard.keyof().options;

/** An emptied rate is no rate. Left out, it would keep its old value unseen. */
const toInput = (values: Values): Values => Object.fromEntries(RATES.map((name) => [name, values[name] ?? 0]));

export function RateCardView({ firm: { id, version }, rates }: { firm: Firm; rates: RateCard }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const isOperator = useSession(({ firmId }) => firmId === null);
  const help = <Typography.Paragraph type="secondary">{t('ratesHelp')}</Typography.Paragraph>;
  const form = (
    <FormDialog title={t('rateCard')} endpoint={editRateCard} initial={rates} fixed={{ id, version }} toInput={toInput}>
      {help}
      <FieldRow>
        {RATES.map((name) => (
          <Field key={name} name={name} label={t(name)}>
            <NumberInput {...(name !== 'extrasPercent' && { unit: yuan })} />
          </Field>
        ))}
      </FieldRow>
    </FormDialog>
  );
  const edit = isOperator && (
    <Can need={editRateCard}>
      <Button onClick={() => dialog.show(form)}>{t('editRates')}</Button>
    </Can>
  );
  return (
    <HeadCard title={t('rateCard')} actions={edit}>
      {help}
      <Facts items={RATES.map((name) => [t(name), name === 'extrasPercent' ? rates[name] : yuan(rates[name])])} />
      {dialog.element}
    </HeadCard>
  );
}
