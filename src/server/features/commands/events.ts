export interface Withdrawal {
  jobId: number;
}

declare module '../../kernel/events' {
  interface Events {
    /** A bulk job's queued commands were cancelled unsent. */
    commandsWithdrawn: Withdrawal;
  }
}
