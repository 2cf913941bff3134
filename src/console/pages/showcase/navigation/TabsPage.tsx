import { Button, Tag } from 'antd';
import type { ReactNode } from 'react';
import { Page } from '../../../kit/display/Page';
import { Icon } from '../../../kit/icons/Icon';
import { titleOf } from '../../../kit/routes';
import { useTab } from '../../../kit/tab';
import { CLOSE_SCOPES, closedBy, isClosable } from '../../../kit/tabs/rules';
import { askToCloseTabs, useTabs } from '../../../kit/tabs/store';
import { useLanguage } from '../../../kit/text';
import { Row, Specimen } from '../parts/Specimen';
import { useText } from './text';

export default function TabsPage(): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { key } = useTab();
  const tabs = useTabs((state) => state.tabs);
  return (
    <Page>
      <Specimen title={t('closing')} hint={t('closingHint')}>
        <Row>
          {CLOSE_SCOPES.map((scope) => (
            <Button
              key={scope}
              disabled={!closedBy(tabs, scope, key).length}
              onClick={() => askToCloseTabs(scope, key)}
            >
              {t(scope)}
            </Button>
          ))}
        </Row>
      </Specimen>
      <Specimen title={t('openTabs')}>
        <Row>
          {tabs.map((tab) => (
            <Tag
              key={tab.key}
              icon={<Icon name={tab.meta.icon ?? tab.parentIcon} />}
              closable={isClosable(tab)}
              onClose={() => askToCloseTabs('one', tab.key)}
            >
              {titleOf(tab.meta, language)}
            </Tag>
          ))}
        </Row>
      </Specimen>
    </Page>
  );
}
