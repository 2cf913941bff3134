import type { ComponentProps, ReactElement } from 'react';
import { useIconPath } from './store';

interface IconProps extends Omit<ComponentProps<'span'>, 'children'> {
  /** A Remix Icon name, such as `bill-line`. */
  name: string;
  /** In pixels. By default it follows the text. */
  size?: number;
}

/** An icon. Screen readers skip it, so the element around it must carry the label. */
export function Icon({ name, size, className = '', style, ...rest }: IconProps): ReactElement {
  const path = useIconPath(name);
  return (
    // antd spaces and aligns whatever has the class `anticon` in its buttons, menus and tags.
    <span
      aria-hidden
      className={`anticon icon ${className}`}
      style={{ fontSize: size, ...style }}
      data-icon={name}
      {...rest}
    >
      <svg viewBox="0 0 24 24" fill="currentColor" aria-hidden>
        <path d={path} />
      </svg>
    </span>
  );
}
