import type { ReactElement } from 'react';
import { Icon } from './Icon';

const PICTURES = import.meta.glob<string>('./pictures/*.svg', { eager: true, query: '?url', import: 'default' });

/** One of the console's own SVGs, drawn like an icon in the colour of the text. */
export function Picture({ name, className = '' }: { name: string; className?: string }): ReactElement {
  const url = PICTURES[`./pictures/${name}.svg`];
  if (!url) return <Icon name="image-line" className={className} />;
  const style = { mask: `url("${url}") center / contain no-repeat`, background: 'currentColor' };
  return (
    <span aria-hidden className={`anticon icon ${className}`} data-picture={name}>
      <svg style={style} aria-hidden />
    </span>
  );
}
