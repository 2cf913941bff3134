import type { CampaignPileState, CampaignStatus } from '../../../contract/firmware/campaigns';
import type { Labels } from '../../kit/display/StatusTag';

export const CAMPAIGN_LABELS: Labels<CampaignStatus> = {
  running: { zh: '进行中', en: 'Running', tone: 'busy' },
  paused: { zh: '已暂停', en: 'Paused', tone: 'warning' },
  halted: { zh: '已自动停止', en: 'Halted', tone: 'bad' },
  finished: { zh: '已完成', en: 'Finished', tone: 'good' },
  cancelled: { zh: '已结束', en: 'Ended', tone: 'idle' },
};

export const PILE_STATE_LABELS: Labels<CampaignPileState> = {
  waiting: { zh: '未发送', en: 'Not sent', tone: 'idle' },
  sent: { zh: '升级中', en: 'Updating', tone: 'busy' },
  updated: { zh: '已升级', en: 'Updated', tone: 'good' },
  failed: { zh: '失败', en: 'Failed', tone: 'bad' },
  lost: { zh: '未回连', en: 'Not back', tone: 'bad' },
  skipped: { zh: '已跳过', en: 'Skipped', tone: 'idle' },
};

/** '2, 18, 180' */
export function waveSizes(waveEnds: number[]): string {
  return waveEnds.map((end, index) => end - (waveEnds[index - 1] ?? 0)).join(', ');
}
