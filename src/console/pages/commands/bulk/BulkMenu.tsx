import { Button, Dropdown } from 'antd';
import type { ReactNode } from 'react';
import { startBulkJob } from '../../../../contract/commands/bulk';
import { ACTIONS, type CommandAction, canDo } from '../../../../contract/commands/commands';
import { MAINTENANCE_ACTIONS } from '../../../../contract/commands/maintenance-requests';
import type { listPiles } from '../../../../contract/piles/piles';
import { useCan } from '../../../kit/Can';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Icon } from '../../../kit/icons/Icon';
import type { List } from '../../../kit/list/use-list';
import { useSay } from '../../../kit/text';
import { StickerDialog } from '../../owner-app/Stickers';
import { BulkDialog, useTargetWords } from './BulkDialog';
import { OFFERS } from './offers';
import { useText } from './text';

/** Acts on the ticked piles or, with none ticked, on all that the filters let through. */
export function BulkMenu({ list: { selected, filters, total, query } }: { list: List<typeof listPiles> }): ReactNode {
  const t = useText();
  const say = useSay();
  const can = useCan();
  const [dialog, sheet] = [useDialog(), useDialog()];
  const targeted = selected.length
    ? { target: { ids: selected.map(({ id }) => id) }, count: selected.length }
    : { target: { filter: filters }, count: total };
  const label = useTargetWords(targeted);
  if (!can(startBulkJob)) return null;

  const offered = (Object.keys(OFFERS) as CommandAction[])
    .filter((action) => can({ access: ACTIONS[action].access ?? startBulkJob.access }))
    .map((action) => ({
      key: action,
      label: say(ACTIONS[action].name),
      disabled: selected.length > 0 && !selected.some((pile) => canDo(pile, action)),
      onClick: () => dialog.show(<BulkDialog action={action} {...targeted} />),
    }));
  const maintenance = offered.filter(({ key }) => key in MAINTENANCE_ACTIONS);
  const charging = offered.filter((item) => !maintenance.includes(item));
  const stickers = {
    key: 'stickers',
    label: t('stickers'),
    onClick: () => dialog.show(<StickerDialog target={targeted.target} appliesTo={label} show={sheet.show} />),
  };
  const items = [
    { type: 'group' as const, label, children: [...charging, stickers] },
    { type: 'group' as const, label: t('maintenance'), children: maintenance },
  ];
  return (
    <>
      {/* While the list still shows an earlier filter's rows, its total is not that of the new one. */}
      <Dropdown
        trigger={['click']}
        disabled={!total || query.isPlaceholderData}
        menu={{ items, style: { maxHeight: '60vh', overflowY: 'auto' } }}
      >
        <Button icon={<Icon name="stack-line" />}>{t('menu')}</Button>
      </Dropdown>
      {dialog.element}
      {sheet.element}
    </>
  );
}
