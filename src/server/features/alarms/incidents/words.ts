import type { AlarmCause } from '../../../../contract/alarms/faults';
import { ALARM_CAUSES } from '../../../../contract/alarms/faults';
import type { IncidentBasis } from '../../../../contract/alarms/incidents';
import type { Text } from '../../../../contract/kernel/text';
import type { Row } from '../../../platform/db/database';
import { divisionName } from '../../regions/divisions';

type Named = Pick<Row<'incidents'>, 'cause' | 'basis' | 'shared'>;

function sharedIn({ basis, shared }: Named): Text {
  const both = (words: string): Text => ({ zh: words, en: words });
  return {
    city: both(divisionName(shared)),
    model: { zh: `型号 ${shared}`, en: `Model ${shared}` },
    firmware: { zh: `固件 ${shared}`, en: `Firmware ${shared}` },
    simRange: { zh: `SIM 号段 ${shared}…`, en: `SIM range ${shared}…` },
    fleet: { zh: '各地各型号', en: 'Across the fleet' },
  }[basis];
}

/** An incident does not wait for its piles to be offline for long, which is what the alarm's usual name says. */
export function causeInIncident(cause: AlarmCause): Text {
  return cause === 'offline' ? { zh: '集中离线', en: 'Offline together' } : ALARM_CAUSES[cause].name;
}

export function titleOf(incident: Named): Text {
  const [shared, name] = [sharedIn(incident), causeInIncident(incident.cause)];
  return { zh: `${shared.zh}：${name.zh}`, en: `${shared.en}: ${name.en}` };
}

export const ADVICE: Record<IncidentBasis, Text> = {
  city: {
    zh: '这些桩在同一个城市。先确认当地是否停电、电压异常或移动网络故障，再决定是否派人上门',
    en: 'These piles are in one city. Ask about a power cut, poor voltage or a mobile outage there before sending anyone out',
  },
  model: {
    zh: '这些桩是同一个型号。请联系厂家，并附上其中几台的诊断日志',
    en: 'These piles are of one model. Tell its maker, with the diagnostics of a few of them',
  },
  firmware: {
    zh: '这些桩运行同一个固件版本。如果正在升级到这个版本，请先暂停，再联系厂家',
    en: 'These piles run one firmware. Pause any campaign that installs it, and tell its maker',
  },
  simRange: {
    zh: '这些桩的 SIM 卡属于同一个号段。请向运营商确认这批卡是否欠费、到期或被停用',
    en: "These piles' SIM cards are of one batch. Ask the carrier whether it is unpaid, expired or suspended",
  },
  fleet: {
    zh: '这些桩没有共同点。请先检查平台自己的网络、域名和证书',
    en: "These piles have nothing in common. Check this server's own network, domain name and certificate first",
  },
};
