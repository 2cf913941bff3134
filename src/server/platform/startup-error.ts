/** A reason not to start that whoever runs the server can mend. It is shown as one line, with no stack. */
export class StartupError extends Error {
  constructor(reason: string, cause?: unknown) {
    const detail = cause instanceof Error ? cause.message || (cause as NodeJS.ErrnoException).code : undefined;
    super(detail ? `${reason}: ${detail.split('\n')[0]}` : reason, { cause });
  }
}
