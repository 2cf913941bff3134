import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// From source this file is in src/server/platform. Built, it is in the flat dist/server.
const ROOT = new URL(/* @vite-ignore */ import.meta.url.endsWith('.ts') ? '../../../' : '../../', import.meta.url);

export const VERSION: string = JSON.parse(readFileSync(new URL('package.json', ROOT), 'utf8')).version;

export const CONSOLE_DIR = fileURLToPath(new URL('dist/console', ROOT));
export const OWNER_APP_DIR = fileURLToPath(new URL('dist/app', ROOT));
