import { Alert, Button, Flex, Form, Input, Radio, Typography } from 'antd';
import { type ReactNode, useEffect } from 'react';
import { changeTariff, previewTariffChange, type TariffChangeEffect } from '../../../../contract/piles/change-tariff';
import type { listPiles } from '../../../../contract/piles/piles';
import { listTariffs } from '../../../../contract/tariffs/tariffs';
import { useCan } from '../../../kit/Can';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Field } from '../../../kit/form/EndpointForm';
import { count } from '../../../kit/format';
import { Icon } from '../../../kit/icons/Icon';
import type { List } from '../../../kit/list/use-list';
import { TariffPicker } from '../../../kit/pickers/record-pickers';
import { useTargetWords } from '../../commands/bulk/BulkDialog';
import { PreviewDialog } from '../../corrections/PreviewDialog';
import { useText } from './text';

const REMARKS = ['waitingOrders', 'neverUsed', 'unchanged', 'retired', 'noRegionalTariff'] as const;

function Effect({ effect, setReady }: { effect: TariffChangeEffect; setReady(isReady: boolean): void }): ReactNode {
  const t = useText();
  const { changed, moves, outsideRegions } = effect;
  useEffect(() => setReady(changed > 0), [setReady, changed]);
  return (
    <Flex vertical gap="small">
      <strong>{changed ? t('changed', { count: changed, total: count(changed) }) : t('nothing')}</strong>
      {moves.map(({ fromName, toName, piles, codes }) => (
        <div key={codes[0]}>
          <div>{t('move', { from: fromName ?? t('none'), to: toName, total: count(piles) })}</div>
          <Typography.Text type="secondary">
            {[...codes, ...(piles > codes.length ? ['…'] : [])].join(', ')}
          </Typography.Text>
        </div>
      ))}
      {outsideRegions > 0 && (
        <Alert type="warning" showIcon title={t('outsideRegions', { total: count(outsideRegions) })} />
      )}
      {REMARKS.map(
        (remark) => effect[remark] > 0 && <div key={remark}>{t(remark, { total: count(effect[remark]) })}</div>,
      )}
      {changed > 0 && <div>{t('fromNow')}</div>}
    </Flex>
  );
}

function OneTariffField(): ReactNode {
  const t = useText();
  if (Form.useWatch('byRegion')) return null;
  return (
    <Field name="tariffId" label={t('tariff')} required>
      <TariffPicker />
    </Field>
  );
}

/** Acts on the ticked piles or, with none ticked, on all that the filters let through. */
export function ChangeTariffButton({
  list: { selected, filters, total, query },
}: {
  list: List<typeof listPiles>;
}): ReactNode {
  const t = useText();
  const can = useCan();
  const dialog = useDialog();
  const targeted = selected.length
    ? { target: { ids: selected.map(({ id }) => id) }, count: selected.length }
    : { target: { filter: filters }, count: total };
  const appliesTo = useTargetWords(targeted);
  if (!can(changeTariff) || !can(listTariffs)) return null;

  const ways = [
    { value: false, label: t('oneTariff') },
    { value: true, label: t('byRegion') },
  ];
  const open = (): void =>
    dialog.show(
      <PreviewDialog
        title={t('title')}
        okText={t('confirm')}
        preview={previewTariffChange}
        endpoint={changeTariff}
        fixed={{ piles: targeted.target }}
        initial={{ byRegion: Boolean(filters.tariffProblem) }}
        view={(effect, setReady) => <Effect effect={effect} setReady={setReady} />}
        proofOf={({ digest }) => ({ shown: digest })}
      >
        <Form.Item>
          <Alert type="info" showIcon title={appliesTo} />
        </Form.Item>
        <Field name="byRegion" label={t('how')}>
          <Radio.Group options={ways} />
        </Field>
        <OneTariffField />
        <Field name="reason" label={t('reason')}>
          <Input />
        </Field>
      </PreviewDialog>,
    );
  return (
    <>
      <Button icon={<Icon name="price-tag-3-line" />} disabled={!total || query.isPlaceholderData} onClick={open}>
        {t('open')}
      </Button>
      {dialog.element}
    </>
  );
}
