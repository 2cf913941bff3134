import { Form, Input } from 'antd';
import type { ReactNode } from 'react';
import * as z from 'zod';
import { editUser, listUsers, resetUserPassword, type User } from '../../../../contract/accounts/users';
import { Password } from '../../../../contract/kernel/formats';
import { NewPasswordInput } from '../../../kit/account/NewPasswordInput';
import { findRow } from '../../../kit/api/list-endpoint';
import { ConfirmDialog } from '../../../kit/dialog/ConfirmDialog';
import { SecretDialog } from '../../../kit/dialog/SecretDialog';
import { useDialogHost } from '../../../kit/dialog/use-dialog';
import { Field, FieldRow } from '../../../kit/form/EndpointForm';
import { FormDialog } from '../../../kit/form/FormDialog';
import { DepartmentPicker } from '../../../kit/pickers/DepartmentPicker';
import { ClientField } from '../../../kit/pickers/parties';
import { RolePicker } from '../roles/RolePicker';
import { useText } from './text';

// The same endpoint, with what each of these forms must not leave empty.
const addUser = { ...editUser, input: editUser.input?.extend({ password: Password }) };
const approveUser = { ...editUser, input: editUser.input?.extend({ roles: z.array(z.string()).min(1) }) };

const reload = (id: number): Promise<User | undefined> => findRow(listUsers, { id }, id);

function RightsFields(): ReactNode {
  const t = useText();
  return (
    <>
      <Field name="roles" label={t('roles')} extra={t('rolesHint')}>
        <RolePicker mode="multiple" />
      </Field>
      <Field name="departmentId" label={t('department')} extra={t('departmentHint')}>
        <DepartmentPicker />
      </Field>
      <ClientField hint={t('clientHint')} />
    </>
  );
}

export function ContactFields(): ReactNode {
  const t = useText();
  return (
    <>
      <FieldRow>
        <Field name="displayName" label={t('displayName')}>
          <Input />
        </Field>
        <Field name="phone" label={t('phone')}>
          <Input inputMode="tel" />
        </Field>
      </FieldRow>
      <Field name="email" label={t('email')}>
        <Input inputMode="email" />
      </Field>
    </>
  );
}

function FirstPasswordField(): ReactNode {
  const t = useText();
  const username = Form.useWatch<string | undefined>('username') ?? '';
  return (
    <Field name="password" label={t('password')}>
      <NewPasswordInput username={username} />
    </Field>
  );
}

export function UserDialog({ user }: { user?: User | undefined }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t(user ? 'editUser' : 'addUser')}
      endpoint={user ? editUser : addUser}
      record={user}
      reload={reload}
    >
      <FieldRow>
        <Field name="username" label={t('username')}>
          <Input autoCapitalize="none" />
        </Field>
        {!user && <FirstPasswordField />}
      </FieldRow>
      <RightsFields />
      <ContactFields />
    </FormDialog>
  );
}

export function ApproveDialog({ user }: { user: User }): ReactNode {
  const t = useText();
  const { username, phone } = user;
  return (
    <FormDialog
      title={t('approveTitle', { username: phone ? `${username} (${phone})` : username })}
      okText={t('approveOk')}
      endpoint={approveUser}
      record={user}
      reload={reload}
      fixed={{ username }}
    >
      <RightsFields />
    </FormDialog>
  );
}

/** Disables an account, or enables a disabled one. */
export function SwitchDialog({ user: { id, version, username, disabled } }: { user: User }): ReactNode {
  const t = useText();
  return (
    <ConfirmDialog
      endpoint={editUser}
      input={{ id, version, username, disabled: !disabled }}
      okText={t(disabled ? 'enable' : 'disable')}
      danger={!disabled}
    >
      {t(disabled ? 'enableAsk' : 'disableAsk', { username })}
    </ConfirmDialog>
  );
}

export function ResetPasswordDialog({ user: { id, username } }: { user: User }): ReactNode {
  const t = useText();
  const { show } = useDialogHost();
  return (
    <FormDialog
      title={t('resetTitle', { username })}
      okText={t('resetPassword')}
      endpoint={resetUserPassword}
      fixed={{ id }}
      onSaved={({ password }) =>
        password && show(<SecretDialog title={t('passwordOf', { username })} secret={password} />)
      }
    >
      <Field name="password" label={t('newPassword')} extra={t('resetHint')}>
        <NewPasswordInput username={username} />
      </Field>
    </FormDialog>
  );
}
