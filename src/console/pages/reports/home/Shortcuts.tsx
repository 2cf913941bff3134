import { Card } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCan } from '../../../kit/Can';
import { Icon } from '../../../kit/icons/Icon';
import { useHasPage } from '../../../kit/routes';
import styles from './home.module.css';
import { useText } from './text';

const SHORTCUTS = [
  { name: 'piles', icon: 'charging-pile-line', path: '/charging/piles', need: 'read:pile' },
  { name: 'orders', icon: 'bill-line', path: '/charging/orders', need: 'read:order' },
  { name: 'alarms', icon: 'alarm-warning-line', path: '/operations/alarms?status=open', need: 'read:alarm' },
  { name: 'workOrders', icon: 'tools-line', path: '/service/workOrders', need: 'read:workOrder' },
  { name: 'tariffs', icon: 'price-tag-3-line', path: '/charging/tariffs', need: 'read:tariff' },
  { name: 'owners', icon: 'user-3-line', path: '/charging/owners', need: 'read:owner' },
] as const;

export function Shortcuts(): ReactNode {
  const t = useText();
  const can = useCan();
  const hasPage = useHasPage();
  const allowed = SHORTCUTS.filter(({ need, path }) => can([need]) && hasPage(path));
  if (!allowed.length) return <Card>{t('nothingToShow')}</Card>;
  return (
    <Card role="region" aria-label={t('shortcuts')} title={t('shortcuts')}>
      <div className={styles.shortcuts}>
        {allowed.map(({ name, icon, path }) => (
          <Link key={name} to={path}>
            <Icon name={icon} size={24} />
            {t(name)}
          </Link>
        ))}
      </div>
    </Card>
  );
}
