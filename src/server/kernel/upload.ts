export interface Upload {
  /** Without any folder, and safe to store and show. */
  name: string;
  bytes: Buffer;
  /** The form's other fields, unchecked: pass them to `validate`. */
  fields: Record<string, string>;
}
