import { Alert, Button, DatePicker, Input, Select, Tag } from 'antd';
import dayjs from 'dayjs';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { ListEndpoint } from '../api/list-endpoint';
import { useIsPhone } from '../appearance';
import { Icon } from '../icons/Icon';
import { DAY_FORMAT } from '../pickers/DayPicker';
import { useSay } from '../text';
import type { Filter } from './columns';
import styles from './list.module.css';
import { useText } from './text';
import type { List, Params } from './use-list';

const TYPING_PAUSE_MS = 350;

interface FilterProps {
  filter: Filter;
  values: Params;
  change(changes: Params): void;
}

/** Applies itself after a pause in typing, but not while an input method is still composing a word. */
function TextFilter({ filter: { name, title }, values, change }: FilterProps): ReactNode {
  const applied = values[name] ?? '';
  const [typed, setTyped] = useState(applied);
  const [seen, setSeen] = useState({ applied, sent: applied });
  const [composing, setComposing] = useState(false);
  if (applied !== seen.applied) {
    // Copy a change from outside (a link, or clearing) into the box.
    // Skip the box's own change, which would undo later keystrokes.
    if (applied !== seen.sent) setTyped(applied);
    setSeen({ applied, sent: applied });
  }

  function apply(text: string): void {
    if (text === seen.sent) return;
    setSeen({ applied, sent: text });
    change({ [name]: text });
  }

  const applyAfterPause = useEffectEvent(apply);
  useEffect(() => {
    if (composing) return;
    const timer = setTimeout(() => applyAfterPause(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, composing]);

  return (
    <Input
      allowClear
      aria-label={title}
      placeholder={title}
      prefix={<Icon name="search-line" />}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
      onCompositionStart={() => setComposing(true)}
      onCompositionEnd={() => setComposing(false)}
      onPressEnter={() => composing || apply(typed.trim())}
    />
  );
}

function FilterControl({ filter, values, change }: FilterProps): ReactNode {
  const t = useText();
  const say = useSay();
  const { name, title, labels, untilName, Control } = filter;
  const control = {
    'aria-label': title,
    placeholder: title,
    value: values[name],
    onChange: (value: unknown) => change({ [name]: value?.toString() }),
  };

  if (Control) return <Control {...control} />;
  if (untilName) {
    const [first, last] = [values[name], values[untilName]];
    return (
      <DatePicker.RangePicker
        className={styles.wide}
        allowEmpty
        aria-label={title}
        placeholder={[t('since', { title }), t('until')]}
        value={[first ? dayjs(first) : null, last ? dayjs(last) : null]}
        onChange={(days) =>
          change({ [name]: days?.[0]?.format(DAY_FORMAT), [untilName]: days?.[1]?.format(DAY_FORMAT) })
        }
      />
    );
  }
  if (!labels) return <TextFilter filter={filter} values={values} change={change} />;
  const options = Object.entries(labels).map(([value, label]) => ({ value, label: say(label) }));
  return <Select {...control} allowClear popupMatchSelectWidth={false} options={options} />;
}

function clearFilters({ filters, change }: Pick<List<ListEndpoint>, 'filters' | 'change'>): void {
  change(Object.fromEntries(Object.keys(filters).map((name) => [name, undefined])));
}

export function FilterBar<E extends ListEndpoint>({ list, filters }: { list: List<E>; filters: Filter[] }): ReactNode {
  const t = useText();
  const active = Object.keys(list.filters);
  // A link may filter by something that has no control here. Such a filter shows as a tag that can be removed.
  const controls = filters.filter(({ linked }) => linked === undefined);
  const uncontrolled = active.filter(
    (name) => !controls.some((filter) => [filter.name, filter.untilName].includes(name)),
  );

  // All the filters would fill a phone's screen, so it shows one (a text box if there is one) and those in use.
  const [isUnfolded, setUnfolded] = useState(false);
  const isCrowded = useIsPhone() && controls.length > 2;
  const folds = isCrowded || controls.some(({ rare }) => rare);
  const isInUse = ({ name, untilName = name }: Filter): boolean => active.includes(name) || active.includes(untilName);
  const main = controls.find(({ labels, untilName, Control }) => !labels && !untilName && !Control) ?? controls[0];
  const shown = controls.filter(
    (filter) => isUnfolded || isInUse(filter) || (isCrowded ? filter === main : !filter.rare),
  );

  function wordsFor(name: string): string {
    const filter = filters.find((other) => other.name === name);
    return `${filter?.title ?? name}: ${filter?.linked || list.filters[name]}`;
  }

  return (
    <div className={styles.filters}>
      {shown.map((filter) => (
        <FilterControl key={filter.name} filter={filter} values={list.filters} change={list.change} />
      ))}
      {folds && (
        <Button
          aria-expanded={isUnfolded}
          icon={<Icon name="filter-3-line" />}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          {t(isUnfolded ? 'fewerFilters' : 'moreFilters')}
        </Button>
      )}
      {uncontrolled.map((name) => (
        <Tag key={name} closable onClose={() => list.change({ [name]: undefined })}>
          {wordsFor(name)}
        </Tag>
      ))}
      {active.length > 0 && (
        <Button type="link" onClick={() => clearFilters(list)}>
          {t('clearFilters')}
        </Button>
      )}
      {list.ignored.length > 0 && (
        <Alert type="warning" showIcon title={t('ignored', { names: list.ignored.join(', ') })} />
      )}
    </div>
  );
}
