import { Alert, Flex } from 'antd';
import type { ReactNode } from 'react';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { makeStickers } from '../../../contract/owner-app/staff';
import type { PileChoice } from '../../../contract/piles/pile-choice';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { Dialog } from '../../kit/dialog/Dialog';
import { QrCode } from '../../kit/display/QrCode';
import { usePrint } from '../../kit/print';
import styles from './stickers.module.css';
import { useText } from './text';

type Made = OutputOf<typeof makeStickers>;

function Sheet({ made: { list, retiredCount, isOn, hasPublicUrl } }: { made: Made }): ReactNode {
  const t = useText();
  const [sheet, print] = usePrint<HTMLDivElement>(t('stickers'));
  return (
    <Dialog
      title={t('stickers')}
      width={720}
      okText={t('print', { total: list.length })}
      okButtonProps={{ disabled: !list.length }}
      onOk={print}
    >
      <Flex vertical gap="small">
        {!isOn && <Alert type="warning" showIcon title={t('isOff')} />}
        {!hasPublicUrl && list[0] && (
          <Alert type="warning" showIcon title={t('noPublicUrl', { address: new URL(list[0].url).origin })} />
        )}
        {retiredCount > 0 && <Alert type="info" showIcon title={t('retired', { total: retiredCount })} />}
        <div ref={sheet} className={styles.sheet}>
          {/* In both languages, since it is not known who will read it. */}
          {list.map(({ code, url }) => (
            <figure key={code}>
              <strong>扫码申请充电</strong>
              <span lang="en">Scan to ask for a charge</span>
              <QrCode value={url} label={code} />
              <figcaption>{code}</figcaption>
            </figure>
          ))}
        </div>
      </Flex>
    </Dialog>
  );
}

/** `appliesTo` says which piles, and `show` shows the sheet in place of this dialog. */
export function StickerDialog({
  target,
  appliesTo,
  show,
}: {
  target: PileChoice;
  appliesTo: string;
  show(sheet: ReactNode): void;
}): ReactNode {
  const t = useText();
  return (
    <ConfirmDialog
      title={t('stickers')}
      okText={t('makeStickers')}
      endpoint={makeStickers}
      input={target}
      onDone={(made) => show(<Sheet made={made} />)}
    >
      <p>{appliesTo}</p>
      {t('askStickers')}
    </ConfirmDialog>
  );
}
