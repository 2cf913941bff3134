import { Button, Flex, Input, Progress, Typography } from 'antd';
import type { ReactNode } from 'react';
import { listRepricings, previewReprice, type Repricing, reprice } from '../../../contract/corrections/repricing';
import { Can } from '../../kit/Can';
import { Dialog } from '../../kit/dialog/Dialog';
import { useDialog, useDialogHost } from '../../kit/dialog/use-dialog';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import type { Values } from '../../kit/form/values';
import { count, dateMinute, yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { DayPicker } from '../../kit/pickers/DayPicker';
import { TariffPicker } from '../../kit/pickers/record-pickers';
import { PreviewDialog, type PreviewProps, ReasonField } from './PreviewDialog';
import { percentDone, RepricingView } from './RepricingView';
import { useText } from './text';

const WIDE_PX = 920;

function RunDialog({ repricing }: { repricing: Repricing }): ReactNode {
  const t = useText();
  const { close } = useDialogHost();
  return (
    <Dialog title={t('reprice')} width={WIDE_PX} footer={<Button onClick={close}>{t('done')}</Button>}>
      <Flex vertical gap="middle">
        <RepricingView first={repricing} />
      </Flex>
    </Dialog>
  );
}

type RepricingProps = Pick<
  PreviewProps<typeof previewReprice, typeof reprice>,
  'title' | 'children' | 'initial' | 'fixed' | 'toInput'
> & {
  /** What else the preview must say about its input. */
  notice?(input: Values): ReactNode;
};

/** Asks for the days and the reason after its `children`, shows the effect, and then the progress. */
export function RepricingDialog({ children, notice, ...props }: RepricingProps): ReactNode {
  const t = useText();
  const { show } = useDialogHost();
  return (
    <PreviewDialog
      {...props}
      width={WIDE_PX}
      okText={t('repriceNow')}
      preview={previewReprice}
      endpoint={reprice}
      view={(preview, setReady, input) => (
        <>
          {notice?.(input)}
          <div>{t('days', preview)}</div>
          <RepricingView key={preview.id} first={preview} onReady={setReady} />
        </>
      )}
      proofOf={({ id }) => ({ previewId: id })}
      onDone={(repricing) => show(<RunDialog repricing={repricing} />)}
    >
      {children}
      <FieldRow>
        {(['from', 'to'] as const).map((name) => (
          <Field key={name} name={name} label={t(name)}>
            <DayPicker />
          </Field>
        ))}
      </FieldRow>
      <ReasonField />
    </PreviewDialog>
  );
}

function RepricingsDialog(): ReactNode {
  const t = useText();
  const { show } = useDialogHost();
  const coverOf = ({ pileCode, tariffName, toTariffName, mendsPrices, from, to }: Repricing): string =>
    `${[pileCode, tariffName].filter(Boolean).join(' · ')} → ${mendsPrices ? t('mendedPrices') : toTariffName} (${from} – ${to})`;
  return (
    <Dialog title={t('reprice')} width={WIDE_PX + 200} footer={null}>
      <DataTable
        title={t('repricings')}
        list={useEmbeddedList(listRepricings)}
        columns={[
          { field: 'at', title: t('at'), format: dateMinute },
          { key: 'what', title: t('what'), width: 240, render: coverOf, exported: coverOf },
          { field: 'orders', title: t('orders'), format: count },
          { field: 'beforeFen', title: t('before'), format: yuan },
          { field: 'afterFen', title: t('after'), format: yuan },
          { field: 'reason', title: t('reason'), width: 160, hidden: true },
          { field: 'by', title: t('by') },
          {
            key: 'progress',
            title: t('progress'),
            render: (row) => (
              <Progress aria-label={t('progress')} size="small" percent={percentDone(row)} style={{ width: 90 }} />
            ),
            exported: percentDone,
          },
        ]}
        actions={[{ label: t('details'), onClick: (row) => show(<RunDialog repricing={row} />) }]}
        unfiltered
        empty={t('noRepricings')}
      />
    </Dialog>
  );
}

function RepriceDialog({ pileCode }: { pileCode: string | undefined }): ReactNode {
  const t = useText();
  const { show } = useDialogHost();
  return (
    <RepricingDialog title={t('reprice')} initial={{ pileCode }}>
      <Typography.Paragraph>
        {t('repriceHelp')}{' '}
        <Button type="link" size="small" onClick={() => show(<RepricingsDialog />)}>
          {t('repricings')}
        </Button>
      </Typography.Paragraph>
      <FieldRow>
        <Field name="pileCode" label={t('pileCode')} extra={t('eitherHelp')}>
          <Input />
        </Field>
        <Field name="tariffId" label={t('pricedBy')}>
          <TariffPicker />
        </Field>
      </FieldRow>
      <Field name="toTariffId" label={t('toTariff')} extra={t('toTariffHelp')}>
        <TariffPicker />
      </Field>
    </RepricingDialog>
  );
}

export function RepriceButton({ pileCode }: { pileCode?: string | undefined }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  return (
    <Can need={reprice}>
      <Button onClick={() => dialog.show(<RepriceDialog pileCode={pileCode} />)}>{t('reprice')}</Button>
      {dialog.element}
    </Can>
  );
}
