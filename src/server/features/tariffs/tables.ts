import type { Generated } from 'kysely';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, Editable, JsonText } from '../../platform/db/columns';

interface TariffTables {
  tariffs: Editable & { name: string; note: string | null; isDefault: Generated<Bit>; savedAtMs: Generated<number> };
  /** Several tariffs may have one region. Its new piles take that of the row with the highest id. */
  tariffRegions: { id: Generated<number>; tariffId: number; regionCode: string };
  /** Never changed once in force. A tariff's first version also covers all earlier time. */
  tariffVersions: {
    id: Generated<number>;
    tariffId: number;
    fromMs: number;
    rates: JsonText;
    createdBy: string | null;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends TariffTables {}
}

export const tariffTopics: TopicsOf<TariffTables> = {
  tariffs: 'tariff',
  tariffRegions: 'tariff',
  tariffVersions: 'tariff',
};
