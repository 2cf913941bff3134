import { Typography } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { config } from '../../../kit/config';
import { Copyable } from '../../../kit/display/Copyable';
import { Icon } from '../../../kit/icons/Icon';
import { Row, Specimen } from '../parts/Specimen';
import { Controls } from './Controls';
import { useText } from './text';

const TABLE = '/vab/table/comprehensiveTable';

export default function LinkPage(): ReactNode {
  const t = useText();
  const apiDescription = new URL(`${config.apiBase}/openapi.json`, document.baseURI).href;
  return (
    <Controls>
      <Specimen title={t('insideLinks')} hint={t('insideHint')}>
        <Row>
          <Link to={TABLE}>{t('allArticles')}</Link>
          <Link to={`${TABLE}?status=draft`}>{t('drafts')}</Link>
          <Link to={`${TABLE}?sortBy=pageViews&sortOrder=desc`}>{t('mostRead')}</Link>
        </Row>
      </Specimen>
      <Specimen title={t('tones')} hint={t('tonesHint')}>
        <Row>
          <Typography.Link type="success" underline href={`#${TABLE}?status=published`}>
            {t('published')}
          </Typography.Link>
          <Typography.Link type="danger" href={`#${TABLE}?status=deleted`}>
            {t('withdrawn')}
          </Typography.Link>
          <Typography.Link disabled aria-disabled>
            {t('unavailable')}
          </Typography.Link>
        </Row>
      </Specimen>
      <Specimen title={t('outsideLinks')} hint={t('outsideHint')}>
        <Row>
          <Typography.Link href={apiDescription} target="_blank">
            {t('apiDescription')} <Icon name="external-link-line" />
          </Typography.Link>
        </Row>
      </Specimen>
      <Specimen title={t('copyableLink')} hint={t('copyableHint')}>
        <Copyable>{apiDescription}</Copyable>
      </Specimen>
    </Controls>
  );
}
