import { Alert, Checkbox, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { EVERY_DAY } from '../../../calendar/windows';
import { weekdayName } from '../../../contract/commands/hour-words';
import { editShare, listShares, type Share } from '../../../contract/shares/shares';
import { findRow } from '../../kit/api/list-endpoint';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { day, yuan } from '../../kit/format';
import { DayPicker } from '../../kit/pickers/DayPicker';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { OwnerPicker } from '../../kit/pickers/record-pickers';
import { useLanguage } from '../../kit/text';
import { useScheduleWords } from '../power/schedules/wording';
import { useText } from './text';

const USUAL_TERMS = { weekdays: [1, 2, 3, 4, 5], from: '09:00', to: '17:00', platformPercent: 10 };

/** An edit starts from the latest terms, and its `validFrom` is the day from which the new ones hold. */
function forEditing(share: Share | undefined): Share | undefined {
  const days = [share?.validFrom, day(share?.nextTerms?.fromAt ?? 0), day(Date.now())];
  return share && { ...share, ...share.nextTerms, validFrom: days.sort().at(-1) ?? share.validFrom };
}

/** A share's terms in one line. */
export function useTermsWords(): (terms: Omit<NonNullable<Share['nextTerms']>, 'fromAt'>) => string {
  const t = useText();
  const { hours } = useScheduleWords();
  return (terms) => t('terms', { hours: hours([terms]), fee: terms.serviceFee, percent: terms.platformPercent });
}

function FeeFields(): ReactNode {
  const t = useText();
  if (Form.useWatch('isFamily')) return null;
  return (
    <FieldRow>
      <Field name="serviceFee" label={t('serviceFee')}>
        <Input inputMode="decimal" />
      </Field>
      <Field name="platformPercent" label={t('platformPercent')} extra={t('platformHelp')}>
        <NumberInput />
      </Field>
      <Field name="unpaidLimitFen" label={t('unpaidLimit')} extra={t('unpaidLimitHelp')}>
        <NumberInput unit={yuan} />
      </Field>
    </FieldRow>
  );
}

export function ShareDialog({
  share,
  pileCode,
  guest,
}: {
  share?: Share | undefined;
  pileCode?: string | undefined;
  guest?: { ownerId: number; ownerName: string };
}): ReactNode {
  const t = useText();
  const language = useLanguage();
  const termsWords = useTermsWords();
  const today = day(Date.now());
  return (
    <FormDialog
      title={t(share ? 'editShare' : 'addShare')}
      width={600}
      endpoint={editShare}
      record={forEditing(share)}
      reload={async (id) => forEditing(await findRow(listShares, { pileId: share?.pileId }, id))}
      initial={{ ...USUAL_TERMS, pileCode, guestId: guest?.ownerId, validFrom: today }}
      fixed={{ allowOverlap: false }}
      toInput={(values) => (values.isFamily ? { ...values, serviceFee: '0', platformPercent: 0 } : values)}
    >
      {share?.nextTerms && (
        <Form.Item>
          <Alert
            type="info"
            showIcon
            title={t('replacesNext', { day: day(share.nextTerms.fromAt), terms: termsWords(share) })}
          />
        </Form.Item>
      )}
      <FieldRow>
        <Field name="pileCode" label={t('pileCode')}>
          <Input disabled={Boolean(share ?? pileCode)} />
        </Field>
        <Field name="guestId" label={t('guest')} extra={!share && t('guestHelp')}>
          <OwnerPicker chosenName={share?.guestName ?? guest?.ownerName} {...(share && { disabled: true })} />
        </Field>
      </FieldRow>
      <Field name="weekdays" label={t('weekdays')} required>
        <Checkbox.Group
          aria-label={t('weekdays')}
          options={EVERY_DAY.map((value) => ({ value, label: weekdayName(value, language) }))}
        />
      </Field>
      <FieldRow>
        <Field name="from" label={t('from')}>
          <Input placeholder={USUAL_TERMS.from} />
        </Field>
        <Field name="to" label={t('to')} extra={t('hoursHelp')}>
          <Input placeholder={USUAL_TERMS.to} />
        </Field>
      </FieldRow>
      <Field name="isFamily" valuePropName="checked">
        <Checkbox>{t('isFamily')}</Checkbox>
      </Field>
      <FeeFields />
      <FieldRow>
        <Field name="validFrom" label={t(share ? 'revisedFrom' : 'validFrom')} extra={share && t('revisedHelp')}>
          <DayPicker min={share && today} />
        </Field>
        <Field name="validUntil" label={t('validUntil')}>
          <DayPicker />
        </Field>
      </FieldRow>
    </FormDialog>
  );
}
