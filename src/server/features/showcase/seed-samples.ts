import { randomUUID } from 'node:crypto';
import type { Insertable } from 'kysely';
import type { Text } from '../../../contract/kernel/text';
import { PICTURE_COUNT } from '../../../contract/showcase/pictures';
import { bit } from '../../platform/db/columns';
import type { Tables } from '../../platform/db/database';

const SUBJECTS: Text[] = [
  { zh: '地下车位装桩', en: 'Garage installation' },
  { zh: '谷段预约充电', en: 'Off-peak charging' },
  { zh: '雨季用电安全', en: 'Rainy-season safety' },
  { zh: '冬季低温充电', en: 'Winter charging' },
  { zh: '电表报装', en: 'Getting a meter' },
  { zh: '邻里共享充电', en: 'Sharing a pile' },
  { zh: '充电枪保养', en: 'Connector care' },
  { zh: '漏电保护自检', en: 'Leakage self-test' },
  { zh: '充电桩过户', en: 'Transferring a pile' },
  { zh: '读懂充电账单', en: 'Reading a bill' },
];

const FORMS: { name: Text; about: Text }[] = [
  {
    name: { zh: '入门指南', en: 'a first guide' },
    about: { zh: '写给刚装好充电桩的车主，五分钟讲清要点。', en: 'The essentials in five minutes, for new owners.' },
  },
  {
    name: { zh: '常见问题', en: 'common questions' },
    about: { zh: '汇总客服热线里问得最多的问题。', en: 'What owners ask the help line most often.' },
  },
  {
    name: { zh: '检查清单', en: 'a checklist' },
    about: { zh: '上门服务时逐项核对，可打印后随身携带。', en: 'Points to tick off on a visit, ready to print.' },
  },
  {
    name: { zh: '案例复盘', en: 'a case study' },
    about: { zh: '从一张工单看问题如何发现、如何解决。', en: 'One work order, from the first call to the fix.' },
  },
  {
    name: { zh: '省钱技巧', en: 'ways to save' },
    about: { zh: '几个小习惯，让每度电都花得更值。', en: 'Small habits that make each kWh go further.' },
  },
];

const TEAMS: Text[] = [
  { zh: '安装组', en: 'Installers' },
  { zh: '运维组', en: 'Field service' },
  { zh: '客服中心', en: 'Help desk' },
  { zh: '结算组', en: 'Billing' },
];

const STATUSES = ['published', 'draft', 'published', 'published', 'deleted', 'published', 'draft'] as const;
const SPACING_MS = 31 * 3_600_000 + 17 * 60_000;

/** Fifty articles, oldest first: each subject in each form. */
export function sampleRows(nowMs: number): Insertable<Tables['samples']>[] {
  const pairs = FORMS.flatMap((form) => SUBJECTS.map((subject) => ({ form, subject }))).reverse();
  return pairs.map(({ form, subject }, index) => {
    // Scattered over the range, and the same in every store.
    const between = (low: number, high: number): number =>
      low + ((((index + 3) ** 2 * 7919 + index) % 10_007) % (high - low + 1));
    const team = TEAMS[index % TEAMS.length] as Text;
    return {
      uuid: randomUUID(),
      title: `${subject.zh}：${form.name.zh}`,
      titleEn: `${subject.en}: ${form.name.en}`,
      description: `${subject.zh}专题。${form.about.zh}`,
      descriptionEn: `${subject.en}. ${form.about.en}`,
      author: team.zh,
      authorEn: team.en,
      status: STATUSES[index % STATUSES.length] ?? 'draft',
      imageNo: (index % PICTURE_COUNT) + 1,
      recommended: bit(index % 3 === 0),
      pageViews: between(300, 5000),
      percent: between(80, 99),
      rate: between(1, 5),
      percentage: between(0, 100),
      createdAtMs: nowMs - (pairs.length - index) * SPACING_MS,
    };
  });
}
