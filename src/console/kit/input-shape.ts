import type * as z from 'zod';
import type { Endpoint } from '../../contract/kernel/endpoint';

/** For an upload, that of the fields beside its file. */
export function inputSchemaOf({ input, upload }: Endpoint): z.ZodType | undefined {
  return input ?? upload?.fields;
}

/** The fields of an endpoint's input, by name. Lists and forms learn from these what the server takes. */
export function inputShape(endpoint: Endpoint): Record<string, z.ZodType> {
  return (inputSchemaOf(endpoint) as z.ZodObject<Record<string, z.ZodType>> | undefined)?.shape ?? {};
}
