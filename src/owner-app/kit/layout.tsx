import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ApiError } from './api';
import { t } from './device';
import { clock } from './format';
import { Icon } from './Icon';

/** `back` is the page above it. */
export function Screen({
  title,
  back,
  aside,
  children,
}: {
  title: string;
  back?: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <main>
      <title>{title}</title>
      <header>
        {back && (
          <Link className="round" to={back} aria-label={t('返回', 'Back')}>
            <Icon name="back" />
          </Link>
        )}
        <h1>{title}</h1>
        {aside}
      </header>
      {children}
    </main>
  );
}

const DATE_OR_HOURS = /(\d\d:\d\d–\d\d:\d\d|(?:\d{4}-)?\d\d-\d\d(?: \d\d:\d\d)?)/;

/** Keeps each date and each span of hours in its words on one line. A browser would break them at their dashes. */
export function Unbroken({ children }: { children: ReactNode }): ReactNode {
  if (typeof children !== 'string') return children;
  // Splitting by a group puts its matches at the odd places.
  return children.split(DATE_OR_HOURS).map((part, index) =>
    index % 2 ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: a part has nothing but its place, and holds no state
      <span key={index} className="unbroken">
        {part}
      </span>
    ) : (
      part
    ),
  );
}

export function Card({ title, children }: { title?: string; children: ReactNode }): ReactNode {
  return (
    <section className="card" aria-label={title}>
      {title && <h2>{title}</h2>}
      {children}
    </section>
  );
}

export function Note({
  tone = 'plain',
  children,
}: {
  tone?: 'plain' | 'good' | 'warning' | 'bad';
  children: ReactNode;
}): ReactNode {
  return (
    <p className={`note ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Unbroken>{children}</Unbroken>
    </p>
  );
}

/** A line of a list. With `to`, all of it leads there. */
export function Row({
  label,
  detail,
  to,
  children,
}: {
  label: ReactNode;
  detail?: ReactNode;
  to?: string;
  children?: ReactNode;
}): ReactNode {
  const content = (
    <>
      <span className="grow">
        <Unbroken>{label}</Unbroken>
        {detail && (
          <small>
            <Unbroken>{detail}</Unbroken>
          </small>
        )}
      </span>
      {children}
    </>
  );
  if (!to) return <div className="row">{content}</div>;
  return (
    <Link className="row" to={to}>
      {content}
      <Icon name="next" />
    </Link>
  );
}

export function Figures({ items }: { items: [label: string, value: string][] }): ReactNode {
  return (
    <dl className="figures">
      {items.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** With no connection, the last answer stays, and says how old it is. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data, ApiError>;
  children(data: Data): ReactNode;
}): ReactNode {
  const { data, error, dataUpdatedAt, refetch } = query;
  const isShown = data !== undefined && (!error?.status || error.status >= 429);
  return (
    <>
      {error && (
        <Note tone="bad">
          {error.message}
          {isShown && t(`。下面是 ${clock(dataUpdatedAt)} 的情况`, `. This is as of ${clock(dataUpdatedAt)}`)}
          <button type="button" className="plain" onClick={() => refetch()}>
            {t('重试', 'Retry')}
          </button>
        </Note>
      )}
      {isShown
        ? children(data)
        : !error && <div className="waiting" role="progressbar" aria-label={t('加载中', 'Loading')} />}
    </>
  );
}
