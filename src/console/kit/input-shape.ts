import type * as z from 'zod';
import type { Endpoint } from '../../contract/kernel/endpoint';

/** The fields of an endpoint's input, by name. Lists and forms learn from these what the server takes. */
export function inputShape({ input }: Endpoint): Record<string, z.ZodType> {
  return (input as z.ZodObject<Record<string, z.ZodType>> | undefined)?.shape ?? {};
}
