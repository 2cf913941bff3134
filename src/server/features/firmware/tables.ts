import type { Generated } from 'kysely';
import type { CampaignPileState, CampaignStatus } from '../../../contract/firmware/campaigns';
import type { TopicsOf } from '../../kernel/tables';
import type { Editable, JsonText } from '../../platform/db/columns';

interface FirmwareTables {
  firmwareImages: Editable & {
    model: string;
    firmware: string;
    /** Set when a client's account added it. Other clients do not see it. */
    clientId: number | null;
    fileId: string | null;
    fileName: string | null;
    size: number | null;
    sha256: string | null;
    ftpUrl: string | null;
    certificate: string | null;
    signature: string | null;
    createdBy: string;
  };
  campaigns: {
    id: Generated<number>;
    imageId: number;
    /** This server as piles reach it, unless PUBLIC_URL says so. */
    baseUrl: string;
    /** Waves are numbers of piles, not lists of them, so that no busy or offline pile holds one up. */
    waveEnds: JsonText;
    windowFrom: string;
    windowTo: string;
    maxFailedPercent: number;
    returnMinutes: number;
    restMinutes: number;
    atOnce: number;
    status: CampaignStatus;
    wave: Generated<number>;
    /** Set while it rests after a wave. */
    waveDoneAtMs: number | null;
    /** Only piles that were sent the image since then count towards a halt. */
    judgedFromMs: number;
    createdBy: string;
    createdAtMs: number;
    changedAtMs: number;
  };
  campaignPiles: {
    campaignId: number;
    pileId: number;
    state: Generated<CampaignPileState>;
    wave: number | null;
    commandId: number | null;
    /** The secret in this pile's download address, which works while the state is `sent`. */
    token: string | null;
    firmwareBefore: string | null;
    sentAtMs: number | null;
    /** In both languages. */
    problem: JsonText | null;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends FirmwareTables {}
}

export const firmwareTopics: TopicsOf<FirmwareTables> = {
  firmwareImages: 'firmwareImage',
  campaigns: 'campaign',
  campaignPiles: 'campaign',
};

export const UNENDED: CampaignStatus[] = ['running', 'paused', 'halted'];
