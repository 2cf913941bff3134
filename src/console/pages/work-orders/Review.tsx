import { Alert, Button, Card, Checkbox, Flex, Image, Tag, Typography } from 'antd';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { MAX_PHOTO_SLOTS } from '../../../contract/clients/terms';
import { recordAcceptance, returnWork } from '../../../contract/work-orders/work-order-steps';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { RecordLink } from '../../kit/display/RecordLink';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { OverrideField } from '../../kit/form/OverrideField';
import { dateMinute, kwh } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { useSay } from '../../kit/text';
import { CHECK_LABELS, REVIEW_ITEM_LABELS, STAGE_WORK, useOptions } from './labels';
import { OddReadingField } from './SwapFields';
import type { StepProps } from './step-parts';
import { EarthField, lastReport, NoteField, VerdictField } from './step-parts';
import { useText } from './text';
import styles from './work-orders.module.css';

export function EvidenceFacts({ order: { evidence, pileOnline } }: StepProps): ReactNode {
  const t = useText();
  if (!evidence) return null;
  const { lastSeenAt, trialCharges } = evidence;
  const lacking = (words: string): ReactNode => <Typography.Text type="danger">{words}</Typography.Text>;
  const trials = trialCharges.map(({ id, startedAt, energyWh }) => (
    <div key={id}>
      <RecordLink to="order" id={id}>
        {t('trialLine', { at: dateMinute(startedAt), kwh: kwh(energyWh) })}
      </RecordLink>
    </div>
  ));
  const offline = lastSeenAt ? t('lastSeen', { at: dateMinute(lastSeenAt) }) : lacking(t('neverConnected'));
  return (
    <Facts
      items={[
        [t('connected'), pileOnline ? t('onlineNow') : offline],
        [t('trialCharge'), trials.length ? trials : lacking(t('noTrial'))],
      ]}
    />
  );
}

function PassDialog({ order }: StepProps): ReactNode {
  const t = useText();
  const { id, kind, evidence } = order;
  const { earthOhm, leakagePassed } = lastReport(order);
  const initial = { earthOhm, leakagePassed, trialPassed: evidence?.trialCharges.length ? true : undefined };
  return (
    <FormDialog title={t('reviewTitle', { id })} endpoint={recordAcceptance} fixed={{ id }} initial={initial}>
      <Typography.Paragraph type="secondary">{t('passHelp')}</Typography.Paragraph>
      <EarthField />
      <FieldRow>
        <VerdictField name="leakagePassed" check="leakage" />
        <VerdictField name="trialPassed" check="trial" />
      </FieldRow>
      {kind === 'move' && (
        <Field name="closingWh" label={t('closingKwh')}>
          <NumberInput unit={kwh} />
        </Field>
      )}
      {kind === 'move' && <OddReadingField />}
      <OverrideField name="withoutEvidence">{t('withoutEvidence')}</OverrideField>
      <NoteField />
    </FormDialog>
  );
}

function ReturnDialog({ order: { id, terms }, ticked }: StepProps & { ticked: string[] }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('sendBack')}
      okText={t('sendBack')}
      endpoint={returnWork}
      fixed={{ id }}
      initial={{ returnedPhotos: ticked }}
    >
      {terms.photoSlots.length > 0 && (
        <Field name="returnedPhotos" label={t('photos')}>
          <Checkbox.Group options={terms.photoSlots} />
        </Field>
      )}
      <Field name="returnedItems" label={t('returnedItems')}>
        <Checkbox.Group options={useOptions(REVIEW_ITEM_LABELS)} />
      </Field>
      <NoteField label={t('whatToMend')} />
    </FormDialog>
  );
}

/** All that a reviewer judges by, in one place: our own evidence, the installer's report, and the photos side by side. */
export function Review({ order }: StepProps): ReactNode {
  const [t, say, dialog] = [useText(), useSay(), useDialog()];
  const [ticked, setTicked] = useState<string[]>([]);
  const { photos, reviewObstacle, missingPhotos, terms } = order;
  const report = lastReport(order);
  const mayDecide = !reviewObstacle && order.urgency !== 'paused';
  const place = ({ slot }: (typeof photos)[number]): number =>
    slot === null ? MAX_PHOTO_SLOTS : terms.photoSlots.indexOf(slot);
  const tick = (slot: string, isTicked: boolean): void =>
    setTicked(isTicked ? [...ticked, slot] : ticked.filter((each) => each !== slot));
  const buttons = mayDecide && (
    <Flex gap="small">
      <Button type="primary" disabled={ticked.length > 0} onClick={() => dialog.show(<PassDialog order={order} />)}>
        {t('pass')}
      </Button>
      <Button onClick={() => dialog.show(<ReturnDialog order={order} ticked={ticked} />)}>{t('sendBack')}</Button>
    </Flex>
  );
  return (
    <Card role="region" aria-label={t('review')} title={t('review')} extra={buttons}>
      <Flex vertical gap="middle">
        {reviewObstacle && <Alert type="info" showIcon title={reviewObstacle} />}
        {missingPhotos.length > 0 && (
          <Alert type="warning" showIcon title={t('photosMissing', { names: missingPhotos.join(' · ') })} />
        )}
        <strong>{t('evidence')}</strong>
        <EvidenceFacts order={order} />
        <strong>{t('reported')}</strong>
        <Facts
          items={[
            [t('pileCode'), order.pileCode],
            [t('laidM'), order.laidM],
            [t('cableMake'), report.cableMake],
            [t('breaker'), report.breaker],
            [t('earthOhm'), report.earthOhm],
            [
              say(CHECK_LABELS.leakage),
              report.leakagePassed === undefined ? null : t(report.leakagePassed ? 'passed' : 'failed'),
            ],
            [
              t('electrician'),
              report.electrician ? (
                `${report.electrician} ${report.certificateCode}`
              ) : (
                <Typography.Text key="none" type="danger">
                  {t('noElectrician')}
                </Typography.Text>
              ),
            ],
          ]}
        />
        {!photos.length && <Typography.Text type="danger">{t('noPhotos')}</Typography.Text>}
        <div className={styles.photos} data-large>
          <Image.PreviewGroup>
            {photos
              .toSorted((a, b) => place(a) - place(b))
              .map(({ id, url, slot, stage, isReturned }) => (
                <figure key={id} data-returned={isReturned}>
                  <Image src={url} alt={slot ?? say(STAGE_WORK[stage])} width="100%" height={180} />
                  <figcaption>
                    {slot ?? say(STAGE_WORK[stage])}
                    {isReturned && <Tag color="error">{t('returned')}</Tag>}
                    {mayDecide && slot && !isReturned && terms.photoSlots.includes(slot) && (
                      <Checkbox
                        aria-label={`${t('returnPhoto')} ${slot}`}
                        checked={ticked.includes(slot)}
                        onChange={({ target }) => tick(slot, target.checked)}
                      >
                        {t('returnPhoto')}
                      </Checkbox>
                    )}
                  </figcaption>
                </figure>
              ))}
          </Image.PreviewGroup>
        </div>
      </Flex>
      {dialog.element}
    </Card>
  );
}
