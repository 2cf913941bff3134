import type { Label, Labels } from '../../../kit/display/StatusTag';

export const RETIRED: Label = { zh: '已退役', en: 'Retired', tone: 'idle' };

export const RETIRED_CHOICES: Labels = { false: { zh: '在用', en: 'In service' }, true: RETIRED };
