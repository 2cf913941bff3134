import type { ReactNode } from 'react';
import { Link, type LinkProps } from 'react-router';
import { useHasPage } from '../routes';

/** A link to one of the console's pages. For an account that lacks the page, it is only its content. */
export function PageLink(props: LinkProps & { to: string }): ReactNode {
  const { to, className, style, children } = props;
  const hasPage = useHasPage();
  return to.startsWith('?') || hasPage(to) ? (
    <Link {...props} />
  ) : (
    // biome-ignore lint/a11y/useValidAnchor: an anchor with no address is HTML's placeholder for a link, and keeps its layout
    <a className={className} style={style} data-plain>
      {children}
    </a>
  );
}
