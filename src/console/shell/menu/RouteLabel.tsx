import type { ComponentProps, ReactElement } from 'react';
import type { RouteMeta } from '../../../contract/menus/route';
import { Icon } from '../../kit/icons/Icon';
import { Picture } from '../../kit/icons/Picture';
import { titleOf } from '../../kit/routes';
import { useLanguage } from '../../kit/text';
import styles from './Menu.module.css';

interface RouteIconProps extends Pick<ComponentProps<'span'>, 'className'> {
  meta: RouteMeta;
  fallback?: string;
}

export function RouteIcon({ meta, fallback = 'menu-line', className }: RouteIconProps): ReactElement {
  if (meta.icon && meta.isCustomSvg) return <Picture name={meta.icon} className={className} />;
  return <Icon name={meta.icon || fallback} className={className} />;
}

/** A route's title, with its badge and dot. */
export function RouteLabel({ meta }: { meta: RouteMeta }): ReactElement {
  const title = titleOf(meta, useLanguage());
  return (
    <span className={styles.label}>
      <span className={styles.title}>{title}</span>
      {meta.badge && <span className={styles.badge}>{meta.badge}</span>}
      {meta.dot && <span className={styles.dot} data-dot />}
    </span>
  );
}
