import type { ReactNode } from 'react';
import { copy } from '../parts/copy';
import { Specimen } from '../parts/Specimen';
import { EFFECTS } from './effects';
import styles from './motion.module.css';
import { useText } from './text';

const NAMES = Object.keys(EFFECTS) as (keyof typeof EFFECTS)[];

export default function CssEffectsPage(): ReactNode {
  const t = useText();
  return (
    <Specimen title={t('effects')} hint={t('effectsHint')}>
      <style>{Object.values(EFFECTS).join('\n')}</style>
      <div className={styles.effects}>
        {NAMES.map((name) => (
          <div key={name}>
            <button type="button" className={`fx-${name}`} onClick={() => copy(EFFECTS[name], `.fx-${name}`)}>
              {t(name)}
            </button>
          </div>
        ))}
      </div>
    </Specimen>
  );
}
