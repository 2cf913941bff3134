import type { ReactElement, ReactNode } from 'react';
import { LANGUAGES } from '../../../contract/kernel/text';
import { LANGUAGE_NAMES, setLanguage, useLanguage } from '../text';
import { APP_VERSION } from '../version';
import { Brand } from './Brand';
import styles from './EntranceFrame.module.css';
import scene from './scene.svg';
import { useText } from './text';

interface EntranceFrameProps {
  title: string;
  subtitle?: string;
  children: ReactNode;
}

/** The frame of every page that stands outside the console: login, registration, waiting for approval. */
export function EntranceFrame({ title, subtitle, children }: EntranceFrameProps): ReactElement {
  const t = useText();
  const language = useLanguage();
  return (
    <div className={styles.frame}>
      <aside className={styles.poster}>
        <p className={styles.tagline}>{t('tagline')}</p>
        <p className={styles.promise}>{t('promise')}</p>
        <img src={scene} alt="" />
      </aside>
      <div className={styles.panel}>
        <header className={styles.header}>
          <Brand />
          <fieldset className={styles.languages} aria-label={t('language')}>
            {LANGUAGES.map((code) => (
              <button
                key={code}
                type="button"
                lang={code}
                aria-pressed={code === language}
                onClick={() => setLanguage(code)}
              >
                {LANGUAGE_NAMES[code]}
              </button>
            ))}
          </fieldset>
        </header>
        <main className={styles.main}>
          <h1>{title}</h1>
          {subtitle && <p className={styles.subtitle}>{subtitle}</p>}
          <div className={styles.content}>{children}</div>
        </main>
        <footer className={styles.footer}>
          © {new Date().getFullYear()} Homepile · v{APP_VERSION}
        </footer>
      </div>
    </div>
  );
}
