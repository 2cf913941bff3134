import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Nothing } from '../kernel/fields';

export const getHealth = endpoint({
  method: 'GET',
  path: '/health',
  summary: '200 once the server is ready, and 503 while its store is down or full',
  access: 'public',
  returns: z.object({ version: z.string() }),
});

export const getMetrics = endpoint({
  method: 'GET',
  path: '/metrics',
  summary: "This node's figures, in Prometheus's text format",
  access: 'read:system',
  returns: Nothing,
  download: ['text/plain'],
});
