import { Input, type InputRef, Modal } from 'antd';
import { type KeyboardEvent, type ReactElement, useId, useRef, useState } from 'react';
import { Icon } from '../../kit/icons/Icon';
import { RouteIcon } from '../menu/RouteLabel';
import styles from './Dialogs.module.css';
import type { DialogProps } from './props';
import { useText } from './text';
import { type SearchResult, useSearchResults } from './useSearchResults';

const ARROW_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export default function SearchDialog({ open, onClose }: DialogProps): ReactElement {
  const t = useText();
  const listId = useId();
  const input = useRef<InputRef>(null);
  const [query, setQuery] = useState('');
  const [cursor, setCursor] = useState(0);
  const { results, isSearching, error } = useSearchResults(open ? query.trim() : '');
  const status = isSearching ? t('searching') : (error?.message ?? t(results.length ? 'searchKeys' : 'noResults'));

  function choose(result: SearchResult | undefined): void {
    if (!result) return;
    onClose();
    result.open();
  }

  function onKeyDown(event: KeyboardEvent): void {
    // While an input method is composing, Enter and the arrows are its own.
    if (event.nativeEvent.isComposing) return;
    const step = ARROW_STEPS[event.key];
    if (step || event.key === 'Enter') event.preventDefault();
    if (event.key === 'Enter') choose(results[cursor]);
    if (!step || !results.length) return;
    const next = (cursor + step + results.length) % results.length;
    setCursor(next);
    document.getElementById(`${listId}-${next}`)?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <Modal
      open={open}
      width={600}
      title={t('search')}
      footer={null}
      onCancel={onClose}
      afterOpenChange={() => input.current?.focus()}
    >
      <Input
        ref={input}
        size="large"
        autoFocus
        maxLength={100}
        prefix={<Icon name="search-line" />}
        placeholder={t('searchHint')}
        value={query}
        role="combobox"
        aria-label={t('search')}
        aria-expanded={results.length > 0}
        aria-controls={listId}
        aria-activedescendant={results[cursor] && `${listId}-${cursor}`}
        onKeyDown={onKeyDown}
        onChange={({ target }) => {
          setQuery(target.value);
          setCursor(0);
        }}
      />
      <div id={listId} className={styles.list} role="listbox" aria-label={t('search')} hidden={!results.length}>
        {results.map((result, index) => (
          <button
            key={result.key}
            id={`${listId}-${index}`}
            type="button"
            className={styles.result}
            role="option"
            tabIndex={-1}
            aria-selected={index === cursor}
            onMouseMove={() => setCursor(index)}
            onClick={() => choose(result)}
          >
            <RouteIcon meta={result.meta} />
            <span>{result.title}</span>
            <small>{result.detail}</small>
            <small>{t(result.kind)}</small>
          </button>
        ))}
      </div>
      <p className={styles.status} role="status">
        {status}
      </p>
    </Modal>
  );
}
