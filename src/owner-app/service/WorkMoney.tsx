import type { ReactNode } from 'react';
import type { MyWork } from '../../contract/owner-app/service';
import { t } from '../kit/device';
import { yuan } from '../kit/format';
import { Row } from '../kit/layout';
import { AskButton } from '../kit/sheet';

function Lines({ lines }: { lines: NonNullable<MyWork['quote']> }): ReactNode {
  const { totalFen, cableFen, cableM, packageM, extras } = lines;
  const otherFen = totalFen - cableFen - extras.reduce((sum, { amountFen }) => sum + amountFen, 0);
  return (
    <>
      <Row
        label={t('线缆', 'Cable')}
        detail={t(`${cableM} 米，套餐含 ${packageM} 米`, `${cableM} m, of which ${packageM} m are included`)}
      >
        {yuan(cableFen)}
      </Row>
      {extras.map(({ name, quantity, unit, amountFen }) => (
        <Row key={`${name} ${quantity}`} label={name} detail={`${quantity} ${unit}`}>
          {yuan(amountFen)}
        </Row>
      ))}
      {otherFen > 0 && <Row label={t('增项', 'Extras')}>{yuan(otherFen)}</Row>}
    </>
  );
}

function Quote({ work: { id, quote, agreedFen, endedAt } }: { work: MyWork }): ReactNode {
  if (!quote) return null;
  const { totalFen } = quote;
  const isAgreed = agreedFen === totalFen;
  return (
    <>
      <Lines lines={quote} />
      <Row label={isAgreed ? t('报价，您已同意', 'Quote, which you agreed to') : t('报价', 'Quote')}>
        <strong>{yuan(totalFen)}</strong>
      </Row>
      {!isAgreed && !endedAt && totalFen > 0 && (
        <AskButton
          title={t('同意报价', 'Agree to the quote')}
          look="main"
          call="agree"
          input={{ id, shownFen: totalFen }}
        >
          {t(
            `同意 ${yuan(totalFen)} 的报价。最后按实际用量结算，有疑问请联系客服`,
            `You agree to ${yuan(totalFen)}. The bill goes by what is really used. If in doubt, call customer service`,
          )}
        </AskButton>
      )}
    </>
  );
}

/** The quote until the work is handed in. After that, the lines that add up to the bill. */
export function WorkMoney({ work }: { work: MyWork }): ReactNode {
  const { quote, used, paidFen } = work;
  const feeFen = work.feeFen ?? 0;
  return (
    <>
      {used ? <Lines lines={used} /> : <Quote work={work} />}
      {used && feeFen !== used.totalFen && (
        <Row label={t('客服调整', 'Adjusted by customer service')}>{yuan(feeFen - used.totalFen)}</Row>
      )}
      {(used || feeFen > 0) && (
        <Row label={t('应付', 'Bill')} detail={t(`已付 ${yuan(paidFen)}`, `${yuan(paidFen)} paid`)}>
          <strong>{yuan(feeFen)}</strong>
        </Row>
      )}
      {used && quote && quote.totalFen !== feeFen && (
        <small>
          {t(
            `按实际用量结算。勘测时的报价是 ${yuan(quote.totalFen)}，线缆 ${quote.cableM} 米`,
            `The bill goes by what was used. The quote was ${yuan(quote.totalFen)}, with ${quote.cableM} m of cable`,
          )}
        </small>
      )}
    </>
  );
}
