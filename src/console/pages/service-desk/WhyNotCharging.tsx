import type { ReactNode } from 'react';
import type { Pile } from '../../../contract/piles/piles';
import type { FindingName } from '../../../contract/service-desk/diagnosis';
import { type Diagnosis, getDiagnosis } from '../../../contract/service-desk/diagnosis';
import { useApi } from '../../kit/api/hooks';
import { useDialog } from '../../kit/dialog/use-dialog';
import { CureButton } from './CureButton';
import { useText } from './text';
import styles from './why.module.css';

/** Nothing is wrong in these. */
const CALM: FindingName[] = [
  'charging',
  'notPluggedIn',
  'notStarted',
  'waitingForSchedule',
  'carDrawsNothing',
  'cardMended',
  'retired',
  'queued',
  'updating',
];

/** Says why a pile is not charging, with the button that mends it. It is left out while the pile charges unhindered. */
export function WhyNotCharging({ pile, isNamed }: { pile: Pile; isNamed?: boolean }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const answers = useApi(getDiagnosis, { pileId: pile.id }, { background: true }).data?.list ?? [];
  const question = ({ isSlowed }: Diagnosis): string =>
    t(isSlowed ? (isNamed ? 'whySlowOf' : 'whySlow') : isNamed ? 'whyOf' : 'why', { code: pile.code });
  return (
    <>
      {answers
        .filter(({ finding, isSlowed }) => finding !== 'charging' || isSlowed)
        .map((diagnosis) => (
          <section
            key={diagnosis.connector}
            className={styles.why}
            aria-label={question(diagnosis)}
            data-calm={CALM.includes(diagnosis.finding)}
          >
            <div>
              <h2>{question(diagnosis)}</h2>
              <strong>
                {diagnosis.connector !== null && `${t('connector', { number: diagnosis.connector })} `}
                {diagnosis.title}
              </strong>
              <p>{diagnosis.advice}</p>
            </div>
            <CureButton pile={pile} diagnosis={diagnosis} show={dialog.show} />
          </section>
        ))}
      {dialog.element}
    </>
  );
}
