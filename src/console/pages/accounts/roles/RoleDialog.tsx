import { Alert, Button, Form, Input, Radio, Space } from 'antd';
import type { ReactNode } from 'react';
import { editRole, listRoles, type Role } from '../../../../contract/accounts/roles';
import { USUAL_ROLES } from '../../../../contract/accounts/usual-roles';
import { ADMIN_ROLE } from '../../../../contract/kernel/access';
import { findRow } from '../../../kit/api/list-endpoint';
import { Field, FieldRow } from '../../../kit/form/EndpointForm';
import { FormDialog } from '../../../kit/form/FormDialog';
import { PermissionTree } from './PermissionTree';
import { RoleMenuTree } from './RoleMenuTree';
import { useText } from './text';

function UsualRoles(): ReactNode {
  const t = useText();
  const form = Form.useFormInstance();
  return (
    <Form.Item label={t('startFrom')}>
      <Space wrap>
        {(['installer', 'maker'] as const).map((name) => (
          <Button
            key={name}
            onClick={() => form.setFieldsValue({ role: form.getFieldValue('role') || t(name), ...USUAL_ROLES[name] })}
          >
            {t(name)}
          </Button>
        ))}
      </Space>
    </Form.Item>
  );
}

export function RoleDialog({ role }: { role?: Role | undefined }): ReactNode {
  const t = useText();
  const scopes = [
    { value: false, label: t('scopeAll') },
    { value: true, label: t('scopeOwn') },
  ];
  return (
    <FormDialog
      title={t(role ? 'editRole' : 'addRole')}
      width={760}
      endpoint={editRole}
      record={role}
      reload={(id) => findRow(listRoles, { id }, id)}
      initial={{ limitedToDepartment: false, btnRolesCheckedList: [], hiddenRoutes: [] }}
    >
      {!role && <UsualRoles />}
      <FieldRow>
        <Field name="role" label={t('role')}>
          <Input disabled={role?.isBuiltIn} />
        </Field>
        <Field name="description" label={t('description')}>
          <Input />
        </Field>
      </FieldRow>
      {role?.role === ADMIN_ROLE ? (
        <Alert type="info" showIcon title={t('adminNote')} />
      ) : (
        <>
          <Field name="limitedToDepartment" label={t('scope')} extra={t('scopeHint')}>
            <Radio.Group options={scopes} />
          </Field>
          <FieldRow>
            <Field name="btnRolesCheckedList" label={t('permissions')}>
              <PermissionTree />
            </Field>
            <Field name="hiddenRoutes" label={t('menu')} extra={t('menuHint')}>
              <RoleMenuTree />
            </Field>
          </FieldRow>
        </>
      )}
    </FormDialog>
  );
}
