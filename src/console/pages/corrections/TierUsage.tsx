import type { ReactNode } from 'react';
import {
  listTierUsage,
  previewOpeningUsage,
  setOpeningUsage,
  type TierUsage,
} from '../../../contract/corrections/tier-usage';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Field } from '../../kit/form/EndpointForm';
import { kwh, yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { EffectDialog } from './EffectDialog';
import { ReasonField } from './PreviewDialog';
import { useTierUsageText } from './tier-usage-text';

/** A pile's usage in each cycle of its tiers, where its opening usage is set. A pile with no tiers shows nothing. */
export function TierUsageTable({ pileId }: { pileId: number }): ReactNode {
  const t = useTierUsageText();
  const dialog = useDialog();
  const list = useEmbeddedList(listTierUsage, { pileId });
  if (!list.total) return null;

  const editOpening = ({ cycle, openingWh }: TierUsage): void =>
    dialog.show(
      <EffectDialog
        title={`${t('setOpening')} ${cycle}`}
        okText={t('setOpening')}
        preview={previewOpeningUsage}
        endpoint={setOpeningUsage}
        fixed={{ pileId, cycle }}
        initial={{ openingWh }}
      >
        <Field name="openingWh" label={t('opening')} extra={t('openingHelp')}>
          <NumberInput unit={kwh} />
        </Field>
        <ReasonField />
      </EffectDialog>,
    );
  return (
    <>
      <DataTable
        title={t('title')}
        list={list}
        columns={[
          { field: 'cycle', title: t('cycle') },
          { field: 'openingWh', title: t('opening'), format: kwh },
          { field: 'chargedWh', title: t('charged'), format: kwh },
          { field: 'usedWh', title: t('used'), format: kwh },
          { field: 'surchargeFen', title: t('surcharge'), format: yuan },
        ]}
        actions={[{ label: t('setOpening'), need: setOpeningUsage, onClick: editOpening }]}
        unfiltered
        empty={null}
      />
      {dialog.element}
    </>
  );
}
