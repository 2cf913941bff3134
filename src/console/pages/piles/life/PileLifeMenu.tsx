import { Button, Dropdown } from 'antd';
import type { ReactNode } from 'react';
import { retirePile, swapPile, transferPile } from '../../../../contract/piles/pile-life';
import type { Pile } from '../../../../contract/piles/piles';
import { resetPileKey } from '../../../../contract/piles/piles';
import { editShare } from '../../../../contract/shares/shares';
import { openMove } from '../../../../contract/work-orders/work-order-steps';
import { useCan } from '../../../kit/Can';
import { ConfirmDialog } from '../../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Icon } from '../../../kit/icons/Icon';
import { AccessDialog } from '../../connections/access/AccessDialog';
import { ShareDialog } from '../../shares/ShareDialog';
import { MoveDialog } from '../../work-orders/opening-dialogs';
import { RetireDialog, SwapDialog, TransferDialog } from './dialogs';
import { useText } from './text';

/** What is seldom done to a pile, with the dangerous last. */
export function PileLifeMenu({ pile }: { pile: Pile }): ReactNode {
  const t = useText();
  const can = useCan();
  const dialog = useDialog();
  const inService = pile.retiredAt === null;
  const resetKey = (
    <ConfirmDialog
      endpoint={resetPileKey}
      input={{ id: pile.id }}
      okText={t('resetKey')}
      danger
      onDone={({ password }) => dialog.show(<AccessDialog pileId={pile.id} pileKey={password} onOwnPage />)}
    >
      {t('resetKeyWarning')}
    </ConfirmDialog>
  );
  const offers = [
    { key: 'share', need: editShare, when: pile.ownerId !== null, opens: <ShareDialog pileCode={pile.code} /> },
    { key: 'move', need: openMove, when: inService, opens: <MoveDialog pileCode={pile.code} /> },
    { key: 'transfer', need: transferPile, when: true, opens: <TransferDialog pile={pile} /> },
    { key: 'swap', need: swapPile, when: inService, opens: <SwapDialog pile={pile} /> },
    { key: 'resetKey', need: resetPileKey, when: pile.protocol !== 'ykc', opens: resetKey },
    { key: 'retire', need: retirePile, when: inService, opens: <RetireDialog pile={pile} /> },
  ] as const;
  const items = offers
    .filter(({ need, when }) => when && can(need))
    .map(({ key, opens }) => ({
      key,
      label: t(key),
      danger: key === 'retire' || key === 'resetKey',
      onClick: () => dialog.show(opens),
    }));
  if (!items.length) return null;
  return (
    <>
      <Dropdown trigger={['click']} menu={{ items }}>
        <Button icon={<Icon name="arrow-down-s-line" />} iconPlacement="end">
          {t('more')}
        </Button>
      </Dropdown>
      {dialog.element}
    </>
  );
}
