import type { MessageInstance } from 'antd/es/message/interface';
import type { NotificationInstance } from 'antd/es/notification/interface';
import { create } from 'zustand';

interface Feedback {
  message: MessageInstance;
  notification: NotificationInstance;
}

/**
 * antd's themed message and notification APIs exist only once React has mounted.
 * Earlier calls wait on this promise.
 */
let provide: (feedback: Feedback) => void;
const provided = new Promise<Feedback>((resolve) => {
  provide = resolve;
});

export function provideFeedback(feedback: Feedback): void {
  provide(feedback);
}

type Deferred<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer A) => unknown ? (...args: A) => void : never;
};

function deferred<Kind extends keyof Feedback>(kind: Kind): Deferred<Feedback[Kind]> {
  const method =
    (name: string | symbol) =>
    (...args: unknown[]): void =>
      void provided.then((feedback) => Reflect.get(feedback[kind] as object, name)(...args));
  return new Proxy({} as Deferred<Feedback[Kind]>, { get: (_, name) => method(name) });
}

export const message = deferred('message');
export const notification = deferred('notification');

/** Shows an error once, however many calls fail with it together. */
export function showError(content: string): void {
  message.error({ content, key: content });
}

/** How many pieces of work are holding up the loading mask. */
export const useMaskCount = create<number>(() => 0);

/** Covers the console with the loading mask until the work ends. */
export async function behindMask<Result>(work: Promise<Result>): Promise<Result> {
  useMaskCount.setState((count) => count + 1, true);
  try {
    return await work;
  } finally {
    useMaskCount.setState((count) => count - 1, true);
  }
}
