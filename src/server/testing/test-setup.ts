import { setTimeout as rest } from 'node:timers/promises';
import { vi } from 'vitest';
import { addDays, dayOf, instantAt } from '../../calendar/business-time';
import { restartNumbering } from './test-pile';

// Runs before each test file. Files share their modules, and none may depend on which ran before it.
vi.useRealTimers();
restartNumbering();

// Tests compare their own "today" with the server's, so a file must not run across China's midnight.
const LONGEST_FILE_MS = 60_000;
const ZONE = 'Asia/Shanghai';
const untilMidnightMs = instantAt(addDays(dayOf(Date.now(), ZONE), 1), 0, ZONE) - Date.now();
if (untilMidnightMs < LONGEST_FILE_MS) await rest(untilMidnightMs + 100);
