import { Card, Tabs } from 'antd';
import { Activity, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { type Need, useCan } from '../Can';
import styles from './section-tabs.module.css';

interface Section {
  key: string;
  label: string;
  /** A user who does not meet this need gets no such tab. */
  need?: Need;
  /** One card or more, which lose their own frames here. */
  content: ReactNode;
}

/** The lower part of a record's page, one section at a time. The choice is in the URL, as `?tab=key`. */
export function SectionTabs({ sections, initial }: { sections: Section[]; initial?: string | undefined }): ReactNode {
  const can = useCan();
  const [params, setParams] = useSearchParams();
  const offered = sections.filter(({ need }) => !need || can(need));
  const chosen = offered.find(({ key }) => key === (params.get('tab') ?? initial)) ?? offered[0];
  if (!chosen) return null;

  const items = offered.map(({ key, label, content }) => ({
    key,
    label,
    children: (
      // A hidden section keeps its filters, but stops refetching.
      <Activity mode={key === chosen.key ? 'visible' : 'hidden'}>
        <div className={styles.section}>{content}</div>
      </Activity>
    ),
  }));
  return (
    <Card classNames={{ body: styles.body }}>
      <Tabs items={items} activeKey={chosen.key} onChange={(tab) => setParams({ tab }, { replace: true })} />
    </Card>
  );
}
