import { Flex, Select } from 'antd';
import type { ReactNode } from 'react';
import { permissionNameIn } from '../../../contract/accounts/permission-names';
import type { Guard } from '../../../contract/kernel/access';
import { PERMISSIONS } from '../../../contract/kernel/access';
import type { ControlProps } from '../../kit/pickers/control';
import { useLanguage } from '../../kit/text';
import { useRoleOptions } from '../accounts/roles/RolePicker';
import { useText } from './text';

const MODES = ['oneOf', 'allOf', 'except'] as const;

interface Rule {
  mode: (typeof MODES)[number];
  names: string[];
}

/** Either form of a guard, as one list and its mode. */
export function ruleOf(guard: Guard | null | undefined): Rule {
  if (!guard || Array.isArray(guard)) return { mode: 'oneOf', names: [...((guard ?? []) as string[])] };
  const { role = [], permission = [], mode = 'oneOf' } = guard as Exclude<Guard, readonly string[]>;
  return { mode, names: [...role, ...permission] };
}

function guardOf({ mode, names }: Rule): Guard | undefined {
  if (!names.length) return undefined;
  if (mode === 'oneOf') return names;
  const isPermission = (name: string): boolean => name.includes(':');
  return { mode, role: names.filter((name) => !isPermission(name)), permission: names.filter(isPermission) };
}

/** Permissions as choices, in words that stand alone. */
export function usePermissionOptions(): { value: string; label: string }[] {
  const language = useLanguage();
  return PERMISSIONS.map((value) => ({ value, label: permissionNameIn(language, value) }));
}

export function GuardInput({ id, value, onChange, disabled }: ControlProps<Guard>): ReactNode {
  const t = useText();
  const rule = ruleOf(value);
  const options = [
    {
      label: t('guardRoles'),
      options: useRoleOptions() ?? [],
    },
    { label: t('guardPermissions'), options: usePermissionOptions() },
  ];
  return (
    <Flex gap="small">
      <Select
        aria-label={t('guardMode')}
        style={{ flex: '0 0 110px' }}
        disabled={disabled || !rule.names.length}
        options={MODES.map((mode) => ({ value: mode, label: t(mode) }))}
        value={rule.mode}
        onChange={(mode) => onChange?.(guardOf({ ...rule, mode }))}
      />
      <Select
        id={id}
        mode="multiple"
        style={{ flex: 1, minWidth: 0 }}
        showSearch={{ optionFilterProp: 'label' }}
        disabled={disabled}
        placeholder={t('everyone')}
        options={options}
        value={rule.names}
        onChange={(names) => onChange?.(guardOf({ ...rule, names }))}
      />
    </Flex>
  );
}
