import { Alert, Button, Flex, Form, type FormItemProps } from 'antd';
import {
  cloneElement,
  createContext,
  type ReactElement,
  type ReactNode,
  useCallback,
  useContext,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { TypedUnit } from '../../../contract/kernel/field-faults';
import { fieldNameIn } from '../../../contract/kernel/field-words';
import { useLanguage } from '../text';
import styles from './form.module.css';
import { useText } from './text';
import type { FormState } from './use-endpoint-form';

/** A field calls `claim` to say that it shows the fault at a path itself. The returned function withdraws the claim. */
const FormContext = createContext<{ form: FormState; claim(path: string): () => void } | undefined>(undefined);

function Notices({ form, claimed }: { form: FormState; claimed: string[] }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const unclaimed = Object.entries(form.faults).filter(([path]) => !claimed.includes(path));
  const errors = [
    form.refusal,
    ...unclaimed.map(([path, words]) => (path ? t('fault', { field: fieldNameIn(language, path), words }) : words)),
  ];
  const staleHelp = form.loadNewer ? (
    <Flex vertical align="start" gap="small">
      {t('staleHelp')}
      <Button onClick={form.loadNewer}>{t('loadNewer')}</Button>
    </Flex>
  ) : (
    t('staleReopen')
  );
  // Scroll to a refusal: it appears at the top of the form, and a long form's save button is at the bottom.
  const box = useRef<HTMLDivElement>(null);
  const hasNews = form.stale || errors.some(Boolean);
  useEffect(() => {
    if (hasNews) box.current?.scrollIntoView({ block: 'center' });
  }, [hasNews]);
  return (
    <div ref={box} className={styles.notices}>
      {form.stale && <Alert type="warning" showIcon title={t('stale')} description={staleHelp} />}
      {form.discardDraft && (
        <Alert
          type="info"
          showIcon
          title={t('draftRestored')}
          action={
            <Button size="small" onClick={form.discardDraft}>
              {t('discardDraft')}
            </Button>
          }
        />
      )}
      {form.clashes && !form.stale && <Alert type="info" showIcon title={t('loadedNewer')} />}
      {errors.map((words) => words && <Alert key={words} type="error" showIcon title={words} />)}
    </div>
  );
}

/** The form of a `useEndpointForm`. A fault that no field shows appears above it, so none goes unseen. */
export function EndpointForm({ form, children }: { form: FormState; children: ReactNode }): ReactNode {
  const [claimed, setClaimed] = useState<string[]>([]);
  const claim = useCallback((path: string) => {
    setClaimed((paths) => [...paths, path]);
    return () => setClaimed((paths) => paths.filter((other) => other !== path));
  }, []);

  return (
    <FormContext value={{ form, claim }}>
      <Form
        // Several cached tabs may hold the same form, and their labels must not share ids.
        name={useId()}
        form={form.antd}
        layout="vertical"
        autoComplete="off"
        initialValues={form.initialValues}
        onValuesChange={form.noteChange}
        onFinish={form.submit}
      >
        <Notices form={form} claimed={claimed} />
        {children}
        {/* Lets Enter save, wherever the visible button is. */}
        <button type="submit" hidden />
      </Form>
    </FormContext>
  );
}

/** The fault at a dotted path, for a part of a form that shows it in its own way. */
export function useFault(path: string): string | undefined {
  const context = useContext(FormContext);
  const claim = context?.claim;
  useLayoutEffect(() => claim?.(path), [claim, path]);
  return context?.form.faults[path];
}

interface FieldProps extends Omit<FormItemProps, 'name' | 'rules' | 'children'> {
  name: string | (string | number)[];
  /** The endpoint's dotted path for it, where that is not `name`: inside a `Form.List`, or with `toInput`. */
  path?: string;
  children: ReactElement<{ 'aria-invalid'?: boolean; unit?: TypedUnit }>;
}

/** One input of an `EndpointForm`. The endpoint says whether it is required, and what is wrong with it. */
export function Field({ name, path = [name].flat().join('.'), children, ...item }: FieldProps): ReactNode {
  const t = useText();
  const form = useContext(FormContext)?.form;
  const fault = useFault(path);
  const [units, { unit }] = [form?.units, children.props];
  useEffect(() => {
    if (unit) units?.set(path, unit);
  }, [units, path, unit]);

  const mine = form?.clashes?.[path];
  const clashWords = typeof mine === 'string' && mine ? t('clashWith', { mine }) : t('clash');
  const clash = form?.clashes && path in form.clashes ? clashWords : undefined;
  return (
    <Form.Item
      name={name}
      required={form?.shape[path]?.safeParse(undefined).success === false}
      validateStatus={fault ? 'error' : clash && 'warning'}
      help={fault ?? clash}
      {...item}
    >
      {cloneElement(children, { 'aria-invalid': Boolean(fault) })}
    </Form.Item>
  );
}

/** Sets fields side by side where there is room. */
export function FieldRow({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.row}>{children}</div>;
}
