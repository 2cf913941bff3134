import { createContext, type InputHTMLAttributes, type ReactNode, use, useId } from 'react';
import { EVERY_DAY } from '../../calendar/windows';
import { weekdayName } from '../../contract/commands/hour-words';
import type { ApiError } from './api';
import { language } from './device';
import { Note } from './layout';

const Faults = createContext<Record<string, string>>({});

interface FormProps {
  doing: { error: ApiError | null; isPending: boolean };
  label: string;
  danger?: boolean | undefined;
  onSubmit(): void;
  children?: ReactNode;
}

/** The server judges what is typed. Its reason stands above the button, and the fields concerned are marked. */
export function Form({ doing: { error, isPending }, label, danger, onSubmit, children }: FormProps): ReactNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending) onSubmit();
      }}
    >
      <Faults value={error?.details.fields ?? {}}>{children}</Faults>
      {error && <Note tone="bad">{error.message}</Note>}
      <button type="submit" className={danger ? 'danger' : 'main'} aria-busy={isPending}>
        {label}
      </button>
    </form>
  );
}

interface FieldProps extends Omit<InputHTMLAttributes<HTMLInputElement>, 'onChange'> {
  /** As the endpoint calls it. */
  name: string;
  label: string;
  help?: string | false;
  onChange(value: string): void;
}

export function Field({ label, help, onChange, children, ...input }: FieldProps): ReactNode {
  const id = useId();
  const fault = use(Faults)[input.name];
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="beside">
        <input
          {...input}
          id={id}
          aria-invalid={!!fault}
          aria-describedby={`${id}-help`}
          onChange={({ target }) => onChange(target.value)}
        />
        {children}
      </div>
      <small id={`${id}-help`}>{help}</small>
    </div>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: [Value, string][];
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

export function Choice<Value extends string | number | boolean>({
  label,
  options,
  value,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <fieldset className="chips" aria-label={label}>
      {options.map(([option, words]) => (
        <label key={String(option)}>
          <input type="radio" required name={name} checked={option === value} onChange={() => onChange(option)} />
          {words}
        </label>
      ))}
    </fieldset>
  );
}

/** The last day cannot be taken away. */
export function Weekdays({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number[];
  onChange(days: number[]): void;
}): ReactNode {
  function toggle(day: number): void {
    const days = EVERY_DAY.filter((each) => value.includes(each) !== (each === day));
    if (days.length) onChange(days);
  }
  return (
    <fieldset className="chips days">
      <legend>{label}</legend>
      {EVERY_DAY.map((day) => (
        <label key={day}>
          <input type="checkbox" checked={value.includes(day)} onChange={() => toggle(day)} />
          {weekdayName(day, language())}
        </label>
      ))}
    </fieldset>
  );
}

export function PictureButton({
  label,
  multiple,
  onPick,
}: {
  label: string;
  multiple?: boolean;
  onPick(files: File[]): void;
}): ReactNode {
  return (
    <label className="button">
      <input
        type="file"
        accept="image/*"
        multiple={multiple}
        onChange={({ target }) => {
          onPick([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      {label}
    </label>
  );
}
