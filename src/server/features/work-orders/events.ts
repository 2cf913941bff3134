import type { WorkOrderEventKind } from '../../../contract/work-orders/work-steps';
import type { Row } from '../../platform/db/database';

declare module '../../kernel/events' {
  interface Events {
    workOrderAmended: { before: Row<'workOrders'>; after: Row<'workOrders'>; kind: WorkOrderEventKind };
  }
}
