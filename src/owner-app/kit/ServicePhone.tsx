import type { ReactNode } from 'react';
import { useRead } from './api';
import { t } from './device';

export function ServicePhone(): ReactNode {
  const phone = useRead('about').data?.servicePhone;
  return (
    phone && (
      <a className="button" href={`tel:${phone}`}>
        {t('客服', 'Service')} {phone}
      </a>
    )
  );
}
