import { Button, Flex } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { editProfile, getProfile } from '../../../../contract/accounts/profile';
import { roleNamesIn } from '../../../../contract/accounts/role-names';
import type { User } from '../../../../contract/accounts/users';
import { call } from '../../../kit/api/client';
import { useApi } from '../../../kit/api/hooks';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Facts } from '../../../kit/display/Facts';
import { Loaded } from '../../../kit/display/Loaded';
import { HeadCard, Page } from '../../../kit/display/Page';
import { FormDialog } from '../../../kit/form/FormDialog';
import { dateMinute } from '../../../kit/format';
import { useLanguage } from '../../../kit/text';
import { ContactFields } from '../users/dialogs';
import { AvatarEditor } from './AvatarEditor';
import { Devices } from './Devices';
import { Files } from './Files';
import { Links } from './Links';
import { SecondFactor } from './SecondFactor';
import { useText } from './text';

function Profile({ user }: { user: User }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const navigate = useNavigate();
  const language = useLanguage();
  const editor = (
    <FormDialog title={t('editProfile')} endpoint={editProfile} record={user} reload={() => call(getProfile)}>
      <ContactFields />
    </FormDialog>
  );
  const actions = (
    <>
      <Button onClick={() => navigate('/changePassword')}>{t('changePassword')}</Button>
      <Button type="primary" onClick={() => dialog.show(editor)}>
        {t('editProfile')}
      </Button>
    </>
  );
  return (
    <HeadCard title={user.displayName ?? user.username} actions={actions}>
      <Flex gap={32} justify="center" wrap>
        <AvatarEditor avatar={user.avatar} />
        <div style={{ flex: '1 1 280px' }}>
          <Facts
            items={[
              [t('username'), user.username],
              [t('roles'), roleNamesIn(language, user.roles)],
              [t('department'), user.departmentName],
              [t('phone'), user.phone],
              [t('email'), user.email],
              [t('createdAt'), dateMinute(user.datatime)],
            ]}
          />
        </div>
      </Flex>
      {dialog.element}
    </HeadCard>
  );
}

export default function PersonalCenterPage(): ReactNode {
  return (
    <Page>
      <Loaded query={useApi(getProfile)}>
        {(profile) => (
          <>
            <Profile user={profile} />
            <SecondFactor {...profile} />
            <Links links={profile.links} />
            <Devices />
            <Files />
          </>
        )}
      </Loaded>
    </Page>
  );
}
