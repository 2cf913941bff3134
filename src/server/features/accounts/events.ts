export {};

declare module '../../kernel/events' {
  interface Events {
    /** A role is about to be renamed or deleted. A feature that knows it by this name refuses. */
    roleNameReleased: { name: string };
  }
}
