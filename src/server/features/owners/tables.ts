import type { Generated } from 'kysely';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, Editable } from '../../platform/db/columns';

interface OwnerTables {
  owners: Editable & {
    name: string;
    phone: string;
    note: string | null;
    departmentId: number | null;
    clientId: number | null;
    /** Set once their identity has been erased. The phone is then empty. */
    erasedAtMs: number | null;
  };
  cars: Editable & {
    ownerId: number;
    vin: string;
    plate: string | null;
    model: string | null;
    skipVinCheck: Generated<Bit>;
  };
  cards: Editable & {
    /** In upper case. */
    tag: string;
    ownerId: number;
    carId: number | null;
    label: string | null;
    /** In their app, where they can then unblock it too. */
    isBlockedByOwner: Generated<Bit>;
    blockedAtMs: number | null;
    validUntil: string | null;
  };
  /** A card as it stood from `fromMs` until its tag's next row. A tag's first row also covers all earlier time. */
  cardHolders: {
    id: Generated<number>;
    tag: string;
    fromMs: number;
    /** Null while nobody holds it. */
    ownerId: number | null;
    carId: number | null;
    blockedAtMs: number | null;
    validUntil: string | null;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends OwnerTables {}
}

export const ownerTopics: TopicsOf<OwnerTables> = { owners: 'owner', cars: 'car', cards: 'card', cardHolders: null };
