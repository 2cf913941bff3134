import type { ReactNode } from 'react';
import { getAppRules } from '../../../../contract/owner-app/staff';
import { useCan } from '../../../kit/Can';
import { Page } from '../../../kit/display/Page';
import { SectionTabs } from '../../../kit/display/SectionTabs';
import { AppRulesCard } from '../../owner-app/AppRules';
import { Backups } from './Backups';
import { Policy } from './Policy';
import { useText } from './text';

export default function SecurityPage(): ReactNode {
  const t = useText();
  const ownerApp = useCan()(getAppRules) ? [{ key: 'ownerApp', label: t('ownerApp'), content: <AppRulesCard /> }] : [];
  return (
    <Page>
      <SectionTabs
        sections={[
          { key: 'policy', label: t('policy'), content: <Policy /> },
          { key: 'backups', label: t('backups'), content: <Backups /> },
          ...ownerApp,
        ]}
      />
    </Page>
  );
}
