import type { ReactNode, Ref } from 'react';
import type { Contents, Section, Value } from './contents';
import styles from './statements.module.css';
import { useText } from './text';

function Cells({ columns, row }: { columns: Section['columns']; row: Value[] }): ReactNode {
  return columns.map(({ title, unit, isProse }, at) => {
    const value = row[at];
    return (
      <td key={title} data-figure={Boolean(unit)} data-prose={isProse}>
        {unit && typeof value === 'number' ? unit(value) : value}
      </td>
    );
  });
}

function SectionTable({ title, columns, rows, foot }: Section): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone it scrolls sideways, which a keyboard must reach
    <section aria-label={title} tabIndex={0}>
      <table>
        <caption>{title}</caption>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.title} scope="col" data-figure={Boolean(column.unit)}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.join()}>
              <Cells columns={columns} row={row} />
            </tr>
          ))}
          {/* Not a tfoot, which would be printed again on every page as if it were that page's sum. */}
          <tr className={styles.sum}>
            <Cells columns={columns} row={foot} />
          </tr>
        </tbody>
      </table>
    </section>
  );
}

/** The statement in plain HTML, so that it prints as it is shown. */
export function Paper({ contents, ref }: { contents: Contents; ref: Ref<HTMLElement> }): ReactNode {
  const t = useText();
  const { heading, facts, figures, sections, notes } = contents;
  const pair = (label: string, value: string, isPart?: boolean): ReactNode => (
    <div key={label} data-part={isPart}>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  );
  return (
    <article ref={ref} className={styles.paper} aria-label={heading}>
      <h2>{heading}</h2>
      <dl>{facts.map(([label, value]) => pair(label, value))}</dl>
      <dl className={styles.figures}>
        {figures.map(({ label, value, unit, isPart }) => pair(label, unit(value), isPart))}
      </dl>
      {!sections.length && <p>{t('nothing')}</p>}
      {sections.map((section) => (
        <SectionTable key={section.title} {...section} />
      ))}
      <ul>
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </article>
  );
}
