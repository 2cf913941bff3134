import * as z from 'zod';
import { COVERS } from './work-steps';

export const Warranty = z.object({
  cover: z.enum(COVERS),
  firstDay: z.string(),
  lastDay: z.string(),
  inForce: z.boolean(),
});

export type Warranty = z.infer<typeof Warranty>;
