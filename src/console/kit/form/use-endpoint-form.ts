import { Form, type FormInstance } from 'antd';
import { useEffect, useState } from 'react';
import type * as z from 'zod';
import type { Endpoint, InputOf, OutputOf } from '../../../contract/kernel/endpoint';
import { fieldFaults, inLanguage, type TypedUnit } from '../../../contract/kernel/field-faults';
import type { ApiError } from '../api/client';
import { useAction } from '../api/hooks';
import { inputSchemaOf, inputShape } from '../input-shape';
import { useUnsavedInput } from '../tab';
import { useLanguage } from '../text';
import { readDraft, writeDraft } from './drafts';
import { useText } from './text';
import { editableOf, normaliseEmpties, rebase, type Values } from './values';

interface Stored {
  id: number;
  version?: number;
}

export interface FormOptions<E extends Endpoint> {
  endpoint: E;
  /** The record being changed. It fills the fields, and its `id` and `version` go with the save. */
  record?: Stored | undefined;
  /** Fetches the record again, after someone else's edit made this one stale. */
  reload?(id: number): Promise<Stored | undefined>;
  /** Starting values, for fields that `record` does not give. */
  initial?: Partial<InputOf<E>> | Values;
  /** Input that is sent with every save and has no field in the form. */
  fixed?: Partial<InputOf<E>>;
  /** For fields that are typed in another shape or unit than the endpoint takes. */
  toInput?(values: Values): Values;
  /** False for a call that saves nothing, such as a preview, and so must not say that it has. */
  announce?: boolean;
  /** Keeps what is typed in this browser, under this name, until it is saved. */
  draftKey?: string;
  /** Awaited when the user saves, before the fields are read. */
  beforeSave?(): Promise<void>;
  onSaved?(result: OutputOf<E>, input: InputOf<E>): void;
}

export interface FormState {
  antd: FormInstance<Values>;
  shape: Record<string, z.ZodType>;
  initialValues: Values;
  /** By dotted field path. */
  faults: Record<string, string>;
  /** By dotted field path. Each `Field` enters its own. */
  units: Map<string, TypedUnit>;
  /** A refusal that names no field. */
  refusal: string | undefined;
  stale: boolean;
  /** Set once a newer record was loaded: what the user had typed into fields that it also changed. */
  clashes: Values | undefined;
  dirty: boolean;
  saving: boolean;
  submit(): void;
  noteChange(changed: Values): void;
  loadNewer: (() => Promise<void>) | undefined;
  /** Set while the form shows a draft from an earlier visit. */
  discardDraft: (() => void) | undefined;
}

function isStale(error: ApiError | null): boolean {
  return error?.status === 409 && (error.data as { stale?: boolean } | null | undefined)?.stale === true;
}

/** For an endpoint that takes a file, which the form holds in its field `file`. */
function formDataOf(input: Values): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(input)) {
    if (value !== undefined && value !== null) form.set(name, value instanceof File ? value : String(value));
  }
  return form;
}

/** Runs a form that saves through an endpoint, and is checked by that endpoint's own input. */
export function useEndpointForm<E extends Endpoint>(options: FormOptions<E>): FormState {
  const { endpoint, reload, initial, fixed, toInput, draftKey, beforeSave, onSaved } = options;
  const t = useText();
  const language = useLanguage();
  const [antd] = Form.useForm<Values>();
  const save = useAction(endpoint, { quiet: true, announce: options.announce ?? true });
  const shape = inputShape(endpoint);

  // Held in state: a live refetch must not hand this edit a version that the user never saw.
  const [record, setRecord] = useState(options.record);
  const [faults, setFaults] = useState<Record<string, string>>({});
  const [units] = useState(() => new Map<string, TypedUnit>());
  const [refusal, setRefusal] = useState<string>();
  const [clashes, setClashes] = useState<Values>();
  const [isPreparing, setPreparing] = useState(false);
  const [dirty, setDirty] = useState(false);
  const [draft, setDraft] = useState(() => (draftKey ? readDraft(draftKey) : undefined));
  useUnsavedInput(dirty && !draftKey);

  const valuesOf = (stored: Stored | undefined): Values => ({ ...initial, ...(stored && editableOf(shape, stored)) });

  function currentInput(): Values {
    const typed = antd.getFieldsValue();
    const identity = record && { id: record.id, version: record.version };
    return { ...normaliseEmpties(shape, toInput?.(typed) ?? typed), ...fixed, ...identity };
  }

  function check(input: Values): Record<string, string> {
    return inLanguage(
      fieldFaults(inputSchemaOf(endpoint)?.safeParse(input).error?.issues ?? [], input, units),
      language,
    );
  }

  function showFaults(found: Record<string, string>): void {
    setFaults(found);
    const first = antd.getFieldsError().find(({ name }) => name.join('.') in found);
    if (first) antd.scrollToField(first.name, { focus: true, block: 'center' });
  }

  function submit(): void {
    if (save.isPending || isPreparing) return;
    if (!beforeSave) {
      send();
      return;
    }
    setPreparing(true);
    void beforeSave()
      .then(send)
      .finally(() => setPreparing(false));
  }

  function send(): void {
    const input = currentInput();
    const found = check(input);
    showFaults(found);
    setRefusal(undefined);
    if (Object.keys(found).length) return;

    save.mutate((endpoint.upload ? formDataOf(input) : input) as InputOf<E>, {
      onSuccess(result) {
        if (draftKey) writeDraft(draftKey, undefined);
        setDirty(false);
        setClashes(undefined);
        onSaved?.(result, input as InputOf<E>);
      },
      onError(error) {
        if (Object.keys(error.fields ?? {}).length) showFaults(error.fields ?? {});
        else if (!isStale(error)) setRefusal(error.message);
      },
    });
  }

  /** Clears a field's fault as soon as its value is valid. New faults appear only on the next save. */
  function noteChange(changed: Values): void {
    setDirty(true);
    if (draftKey) writeDraft(draftKey, antd.getFieldsValue());
    if (!Object.keys(faults).length) return;
    const found = check(currentInput());
    const refusedByServer = (path: string): boolean =>
      save.error?.fields?.[path] !== undefined && !((path.split('.')[0] ?? '') in changed);
    const remaining = Object.entries(faults).filter(([path]) => path in found || refusedByServer(path));
    setFaults(Object.fromEntries(remaining.map(([path, words]) => [path, found[path] ?? words])));
  }

  function adopt(newer: Stored, values: Values): void {
    antd.setFields(Object.entries(values).map(([name, value]) => ({ name, value })));
    setRecord(newer);
  }

  // While nothing is typed, take any newer version of the record, such as the one that this form has just saved.
  useEffect(() => {
    const offered = options.record;
    if (!dirty && offered && (offered.version ?? 0) > (record?.version ?? 0)) adopt(offered, valuesOf(offered));
  });

  async function loadNewer(): Promise<void> {
    try {
      const newer = record && (await reload?.(record.id));
      if (!newer) return setRefusal(t('gone'));
      const merged = rebase(valuesOf(record), antd.getFieldsValue(), valuesOf(newer));
      adopt(newer, merged.values);
      setClashes(merged.clashes);
      setRefusal(undefined);
      save.reset();
    } catch (error) {
      setRefusal((error as Error).message);
    }
  }

  function discardDraft(): void {
    const usual = valuesOf(record);
    antd.setFields(Object.keys(antd.getFieldsValue()).map((name) => ({ name, value: usual[name] })));
    if (draftKey) writeDraft(draftKey, undefined);
    setDraft(undefined);
  }

  return {
    antd,
    shape,
    initialValues: { ...valuesOf(record), ...draft },
    discardDraft: draft && discardDraft,
    faults,
    units,
    refusal,
    stale: isStale(save.error),
    clashes,
    dirty,
    saving: save.isPending || isPreparing,
    submit,
    noteChange,
    loadNewer: reload && loadNewer,
  };
}
