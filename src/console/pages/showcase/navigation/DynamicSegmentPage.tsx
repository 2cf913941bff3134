import { Button, Input } from 'antd';
import type { ReactNode } from 'react';
import { useLocation, useNavigate, useParams, useSearchParams } from 'react-router';
import { Facts } from '../../../kit/display/Facts';
import { useTabTitle } from '../../../kit/tab';
import { Row, Specimen } from '../parts/Specimen';
import { useText } from './text';

/** Serves both `test1/:id` and `test2?id=`. */
export default function DynamicSegmentPage(): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const { pathname, search } = useLocation();
  const inPath = useParams().id;
  const [query] = useSearchParams();
  const id = (inPath ?? query.get('id') ?? '').slice(0, 40);
  const kind = inPath ? 'path' : 'query';
  const { zh, en } = useText.wording;
  useTabTitle({ zh: `${zh[kind]} id=${id}`, en: `${en[kind]} id=${id}` });

  const nextId = (Number.parseInt(id, 10) || 0) + 1;
  const next = `/other/dynamicSegment/${inPath ? 'test1/' : 'test2?id='}${nextId}`;
  return (
    <Specimen title={t(kind)} hint={t('segmentHint')}>
      <Facts
        items={[
          ['id', id],
          [t('address'), pathname.split('/').slice(3).join('/') + search],
        ]}
      />
      <Row>
        <Input aria-label={t('note')} placeholder={t('note')} maxLength={200} style={{ width: 320 }} />
        <Button onClick={() => navigate(next)}>{t('next', { id: nextId })}</Button>
      </Row>
    </Specimen>
  );
}
