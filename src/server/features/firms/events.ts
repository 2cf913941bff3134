declare module '../../kernel/events' {
  interface Events {
    /** A department has become a firm. It may have had work before. */
    firmAdded: { firmId: number; departmentId: number };
  }
}

export {};
