import DOMPurify from 'dompurify';
import { type ComponentProps, type ReactElement, useMemo } from 'react';

/** Styles and forms are removed too: a style could cover the console, and a form could pose as part of it. */
const RULES = {
  USE_PROFILES: { html: true },
  FORBID_TAGS: ['style', 'form', 'input', 'button', 'textarea', 'select'],
  FORBID_ATTR: ['style'],
};

/** Shows HTML that someone else wrote, without its scripts. */
export function SafeHtml({ html, ...rest }: { html: string } & ComponentProps<'div'>): ReactElement {
  const clean = useMemo(() => ({ __html: DOMPurify.sanitize(html, RULES) }), [html]);
  // biome-ignore lint/security/noDangerouslySetInnerHtml: sanitised just above
  return <div {...rest} dangerouslySetInnerHTML={clean} />;
}
