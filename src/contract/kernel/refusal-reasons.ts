export type RefusalReason = string;
