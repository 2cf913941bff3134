import type { Generated } from 'kysely';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, Editable, JsonText } from '../../platform/db/columns';

interface FirmTables {
  /** A department that installs. Its name and its accounts are the department's. */
  firms: Editable & {
    departmentId: number;
    contacts: Generated<JsonText>;
    /** Region codes. */
    territory: Generated<JsonText>;
    rateCard: JsonText;
    takesWork: Generated<Bit>;
  };
  electricians: Editable & {
    firmId: number;
    name: string;
    phone: string | null;
    certificateCode: string;
    validUntil: string;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends FirmTables {}
}

export const firmTopics: TopicsOf<FirmTables> = { firms: 'firm', electricians: 'electrician' };
