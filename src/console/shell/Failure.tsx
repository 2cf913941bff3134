import { Button } from 'antd';
import { Component, type ReactElement, type ReactNode } from 'react';
import { isChunkFailure } from '../kit/chunks';
import { Icon } from '../kit/icons/Icon';
import styles from './Status.module.css';
import { useText } from './text';

/** Stands in for a page that threw or could not be fetched. Without `onRetry`, only a full reload can help. */
export function Failure({ error, onRetry }: { error: Error; onRetry?: () => void }): ReactElement {
  const t = useText();
  return (
    <div className={styles.failure} role="alert">
      <Icon name="error-warning-line" size={48} />
      <h2>{t('pageFailed')}</h2>
      <p>{error.message}</p>
      <Button type="primary" onClick={onRetry ?? (() => location.reload())}>
        {t(onRetry ? 'retry' : 'reloadWindow')}
      </Button>
    </div>
  );
}

/** The console could not load, which is no reason to sign anyone out. */
export function Unreachable(): ReactElement {
  const t = useText();
  return (
    <div className={styles.failure} role="alert">
      <Icon name="error-warning-line" size={48} />
      <h2>{t('unreachable')}</h2>
      <p>{t('unreachableAdvice')}</p>
      <Button onClick={() => location.reload()}>{t('reloadWindow')}</Button>
    </div>
  );
}

/** Keeps one page's error from taking down the layout and the other tabs. */
export class FailureBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(thrown: unknown): { error: Error } {
    return { error: thrown instanceof Error ? thrown : new Error(String(thrown)) };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    // A browser never fetches a failed module again, so that failure needs a reload instead of a retry.
    return (
      <Failure error={error} onRetry={isChunkFailure(error) ? undefined : () => this.setState({ error: undefined })} />
    );
  }
}
