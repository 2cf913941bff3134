import { Alert, Button, Descriptions, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { getPileAccess } from '../../../../contract/connections/connections';
import { getPile, type Pile } from '../../../../contract/piles/piles';
import { useApi } from '../../../kit/api/hooks';
import { PROTOCOL_LABELS } from '../../../kit/charging/labels';
import { Dialog } from '../../../kit/dialog/Dialog';
import { useDialogHost } from '../../../kit/dialog/use-dialog';
import { Copyable } from '../../../kit/display/Copyable';
import { Loaded } from '../../../kit/display/Loaded';
import { useUnsavedInput } from '../../../kit/tab';
import { useSay } from '../../../kit/text';
import { RefusedConnection } from './RefusedConnection';
import { useText } from './text';
import { YkcAccess } from './YkcAccess';

function shellWord(word: string): string {
  return /^[\w./:@=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

interface SettingsProps {
  pile: Pile;
  pileKey: string | null | undefined;
  ocppUrl: string;
  loopbackOnly: boolean;
  ykc: { host: string; port: number } | null;
}

function OcppAccess({ pile, pileKey, ocppUrl }: SettingsProps): ReactNode {
  const t = useText();
  const say = useSay();
  return (
    <>
      <span>{t('accessIntro', { protocol: say(PROTOCOL_LABELS[pile.protocol]) })}</span>
      <Descriptions
        bordered
        size="small"
        column={1}
        styles={{ label: { whiteSpace: 'nowrap' } }}
        items={[
          { label: t('url'), children: <Copyable>{`${ocppUrl}/${pile.code}`}</Copyable> },
          { label: t('userName'), children: <Copyable>{pile.code}</Copyable> },
          { label: t('key'), children: pileKey ? <Copyable>{pileKey}</Copyable> : t('keyHidden') },
        ]}
      />
      <Typography.Text type="secondary">{t('urlWithoutCode', { ocppUrl })}</Typography.Text>
      {pileKey && <Alert type="warning" showIcon title={t('keyOnce')} />}
    </>
  );
}

/** The simulator's flags for this pile, if all that it needs is known. */
function simulatorFlags({
  pile: { code, protocol, ratedKw },
  pileKey,
  ocppUrl,
  ykc,
}: SettingsProps): string | undefined {
  const way =
    protocol === 'ykc' ? ykc && { url: `tcp://${ykc.host}:${ykc.port}` } : pileKey && { key: pileKey, url: ocppUrl };
  if (!way) return undefined;
  const flags = { code, ...way, power: String(ratedKw), ...(protocol !== 'ocpp1.6' && { protocol }) };
  return Object.entries(flags)
    .map(([flag, value]) => `--${flag} ${shellWord(value)}`)
    .join(' ');
}

function Settings(props: SettingsProps): ReactNode {
  const { pile, loopbackOnly, ykc } = props;
  const t = useText();
  const flags = simulatorFlags(props);
  return (
    <Flex vertical gap="middle">
      {pile.protocol === 'ykc' ? <YkcAccess code={pile.code} ykc={ykc} /> : <OcppAccess {...props} />}
      {loopbackOnly && <Alert type="info" showIcon title={t('loopback')} description={t('loopbackHelp')} />}
      {flags && (
        <details>
          <summary>{t('trySimulator')}</summary>
          <Copyable>{`npm run simulate -- ${flags}`}</Copyable>
        </details>
      )}
      <RefusedConnection pile={pile} />
      <Alert type={pile.online ? 'success' : 'info'} showIcon title={t(pile.online ? 'connected' : 'notConnected')} />
    </Flex>
  );
}

interface AccessProps {
  pileId: number;
  /** The pile's key, which is known only just after it was made. */
  pileKey?: string | null | undefined;
  onOwnPage?: boolean;
}

/** What to type into the charger, and whether it has connected yet. */
export function AccessDialog({ pileId, pileKey, onOwnPage }: AccessProps): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const { close } = useDialogHost();
  const pileQuery = useApi(getPile, { id: pileId }, { quiet: true });
  const accessQuery = useApi(getPileAccess, undefined, { quiet: true });
  // The key cannot be shown again, so no automatic reload may take it away.
  useUnsavedInput(Boolean(pileKey));

  function openPile(): void {
    close();
    navigate(`/charging/piles/${pileId}`);
  }

  const footer = (
    <>
      {!onOwnPage && <Button onClick={openPile}>{t('openPile')}</Button>}
      <Button type="primary" onClick={close}>
        {t('done')}
      </Button>
    </>
  );
  return (
    <Dialog title={t('access')} width={640} keyboard={!pileKey} footer={footer}>
      <Loaded query={pileQuery}>
        {(pile) => (
          <Loaded query={accessQuery}>{(access) => <Settings pile={pile} pileKey={pileKey} {...access} />}</Loaded>
        )}
      </Loaded>
    </Dialog>
  );
}
