import { Button } from 'antd';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { Icon } from '../../../kit/icons/Icon';
import styles from './ErrorNotice.module.css';
import { useText } from './text';

export function ErrorNotice({ status, icon }: { status: 403 | 404; icon: string }): ReactElement {
  const t = useText();
  const navigate = useNavigate();
  return (
    <section className={styles.notice}>
      <div className={styles.status}>
        <Icon name={icon} />
        {status}
      </div>
      <h1>{t(`title${status}`)}</h1>
      <p>{t(`advice${status}`)}</p>
      <div className={styles.actions}>
        <Button type="primary" onClick={() => navigate('/')}>
          {t('home')}
        </Button>
        <Button onClick={() => navigate(-1)}>{t('back')}</Button>
      </div>
    </section>
  );
}
