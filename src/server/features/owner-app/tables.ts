import type { Generated } from 'kysely';
import type { Language } from '../../../contract/kernel/text';
import type { NoticeKind, SignInMethod } from '../../../contract/owner-app/account';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, JsonText } from '../../platform/db/columns';

interface OwnerAppTables {
  /** A customer who has signed in at least once. Only they get notices. */
  appUsers: {
    ownerId: number;
    sinceMs: number;
    language: Generated<Language>;
    mutedNotices: Generated<JsonText>;
    collectionFileId: string | null;
  };
  ownerSessions: {
    id: Generated<number>;
    ownerId: number;
    tokenHash: string;
    method: SignInMethod;
    /** The WeChat user who is let into this sign-in with no code. Ending the sign-in ends that too. */
    openid: string | null;
    userAgent: string;
    createdAtMs: number;
    usedAtMs: number;
  };
  ownerCodes: { phone: string; hash: string; tries: number; expiresAtMs: number };
  /** Good once: a link from staff for an owner, or a ticket that vouches for a WeChat user. */
  ownerPasses: { hash: string; ownerId: number | null; openid: string | null; expiresAtMs: number };
  /** A notice names no person, so erasing one person leaves nothing in another's. */
  ownerNotices: {
    id: Generated<number>;
    ownerId: number;
    /** What it tells of, so that nothing is told twice. */
    about: string;
    kind: NoticeKind;
    text: JsonText;
    link: string;
    atMs: number;
    isRead: Generated<Bit>;
  };
  stickers: { pileId: number; token: string };
  /** An approved one becomes a share, and is deleted. */
  shareRequests: {
    id: Generated<number>;
    pileId: number;
    hostId: number;
    guestId: number;
    note: string | null;
    status: 'waiting' | 'declined';
    atMs: number;
  };
  shareInvites: {
    id: Generated<number>;
    pileId: number;
    hostId: number;
    token: string;
    /** Null when anyone with the link may take it. */
    phone: string | null;
    offer: JsonText;
    expiresAtMs: number;
  };
  /** A guest says that they have paid this. It counts only while it is still what they owe. */
  paymentClaims: { orderId: number; guestId: number; amountFen: number };
}

declare module '../../platform/db/database' {
  interface Tables extends OwnerAppTables {}
}

export const ownerAppTopics: TopicsOf<OwnerAppTables> = {
  appUsers: null,
  ownerSessions: 'ownerSession',
  ownerCodes: null,
  ownerPasses: null,
  ownerNotices: null,
  stickers: null,
  shareRequests: null,
  shareInvites: null,
  paymentClaims: null,
};
