import { unaudited } from '../../kernel/change';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import { divisionName } from '../regions/divisions';
import type { FieldNote } from '../work-orders/applicants';
import { planApplication } from '../work-orders/applications';
import { idOfDepartment } from './named';
import { checkDepartment } from './new-piles';
import type { RowImporter } from './plan';
import type { ApplicationRow } from './reading/applications';
import type { CellRemark } from './reading/row';

/** The columns behind an application's fields, where their names differ. */
const COLUMNS: Record<string, string> = { orderCode: 'code', contactName: 'ownerName', regionCode: 'region' };

function aboutColumn({ field, text }: FieldNote): CellRemark {
  return { field: COLUMNS[field] ?? field, text };
}

export const applicationImporter: RowImporter<ApplicationRow> = {
  async plan(db, context, { code: orderCode, ownerName: contactName, region: regionCode, department, ...rest }) {
    const { actor, options } = context;
    const departmentId = idOfDepartment(context, department) ?? actor.departmentId;
    checkDepartment(context, departmentId);
    const sender = { actor, departmentId, clientId: found(options.clientId) };
    const { outcome, notes, store } = await planApplication(db, sender, {
      ...rest,
      orderCode,
      contactName,
      regionCode,
    }).catch((error) => {
      const [field, text] = Object.entries((error instanceof Refusal && error.extra.fields) || {})[0] ?? [];
      throw field && text ? fieldRefusal(COLUMNS[field] ?? field, error.reason, text) : error;
    });
    return { outcome, notes: notes.map(aboutColumn), store: (change) => store(unaudited(change)).then(() => ({})) };
  },
  unique: ['code', 'vin'],
  show({ region, ...values }) {
    const [province, city, district] = region ? divisionName(region).split(' ') : [];
    return { ...values, region: region && divisionName(region), province, city, district };
  },
};
