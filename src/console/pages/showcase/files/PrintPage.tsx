import { Button } from 'antd';
import { type ReactNode, useRef } from 'react';
import { useReactToPrint } from 'react-to-print';
import { samplePicture } from '../../../../contract/showcase/pictures';
import { listSamples } from '../../../../contract/showcase/samples';
import { useApi } from '../../../kit/api/hooks';
import { Loaded } from '../../../kit/display/Loaded';
import { Columns } from '../../../kit/display/Page';
import { count } from '../../../kit/format';
import { Icon } from '../../../kit/icons/Icon';
import { Specimen } from '../parts/Specimen';
import { useText as useFieldText } from '../parts/text';
import styles from './files.module.css';
import { useText } from './text';

/** A card whose content, and nothing else of the console, can be printed. */
function Printable({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const t = useText();
  const contentRef = useRef<HTMLDivElement>(null);
  const print = useReactToPrint({
    contentRef,
    documentTitle: title,
    pageStyle: '@page { margin: 16mm } :root { color-scheme: light !important } body { font-family: sans-serif }',
  });
  const button = (
    <Button type="primary" icon={<Icon name="printer-line" />} onClick={() => print()}>
      {t('print')}
    </Button>
  );
  return (
    <Specimen title={title} extra={button}>
      <div ref={contentRef} className={styles.paper}>
        {children}
      </div>
    </Specimen>
  );
}

export default function PrintPage(): ReactNode {
  const t = useText();
  const field = useFieldText();
  const query = useApi(listSamples, { pageSize: 10 });
  return (
    <Columns>
      <Printable title={t('poster')}>
        <img src={samplePicture(16)} alt="" />
        <h2>{t('posterTitle')}</h2>
        <p>{t('posterWords')}</p>
      </Printable>
      <Loaded query={query}>
        {({ list }) => (
          <Printable title={t('table')}>
            <table>
              <thead>
                <tr>
                  <th>{field('title')}</th>
                  <th>{field('author')}</th>
                  <th>{field('pageViews')}</th>
                </tr>
              </thead>
              <tbody>
                {list.map(({ id, title, author, pageViews }) => (
                  <tr key={id}>
                    <td>{title}</td>
                    <td>{author}</td>
                    <td>{count(pageViews)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </Printable>
        )}
      </Loaded>
    </Columns>
  );
}
