import {
  keepPreviousData,
  QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import type { Endpoint, Envelope, InputOf, OutputOf } from '../../contract/kernel/endpoint';
import { language, t, useDevice } from './device';

// Only the contract's types are used, which keeps its schemas out of the download.
type Contract = typeof import('../../contract/owner-app/account') &
  typeof import('../../contract/owner-app/bills') &
  typeof import('../../contract/owner-app/piles') &
  typeof import('../../contract/owner-app/service') &
  typeof import('../../contract/owner-app/sharing') &
  typeof import('../../contract/owner-app/sign-in');
type Calls = {
  [Name in keyof Contract as Contract[Name] extends Endpoint ? Name : never]: Extract<Contract[Name], Endpoint>;
};

export type CallName = keyof Calls;
export type Input<Name extends CallName> = InputOf<Calls[Name]>;
export type Output<Name extends CallName> = OutputOf<Calls[Name]>;

const TIMEOUT_MS = { usual: 20_000, upload: 90_000 };

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when no answer came. */
    readonly status = 0,
    readonly details: { reason?: string; fields?: Record<string, string> } = {},
  ) {
    super(message);
  }
}

export const cache = new QueryClient({
  // A garage has a poor signal, which the browser often takes for none, or for a good one.
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', refetchOnReconnect: true },
    mutations: { networkMode: 'always' },
  },
});

/** Takes another token, or none, and forgets all that was read with the last. */
export function holdToken(token: string | null): void {
  cache.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'about' && queryKey[0] !== 'doorway' });
  useDevice.setState({ token, pileCode: null });
}

/** An address that the server gave, such as a picture's. */
export const atServer = (path: string): string => `../${path}`;

export async function request(path: string, body?: object): Promise<Response> {
  const { token } = useDevice.getState();
  const isJson = body && !(body instanceof FormData);
  const headers = {
    'accept-language': language(),
    ...(token && { authorization: `Bearer ${token}` }),
    ...(isJson && { 'content-type': 'application/json' }),
  };
  const sent = body && { method: 'POST', body: isJson ? JSON.stringify(body) : (body as FormData) };
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), TIMEOUT_MS[body && !isJson ? 'upload' : 'usual']);
  const response = await fetch(atServer(`api/me/${path}`), { ...sent, headers, signal: waiting.signal }).catch(
    () => undefined,
  );
  if (response?.ok) return response;
  const reply: Envelope<ApiError['details']> | undefined = await response?.json().catch(() => undefined);
  if (!reply)
    throw new ApiError(
      body
        ? t(
            '网络不通，不知道是否成功。请看清现状后再试',
            'No connection, so it may or may not have worked. Look before you try again',
          )
        : t('网络不通', 'No connection'),
    );
  if (reply.data?.reason === 'tokenInvalid' && token === useDevice.getState().token) holdToken(null);
  throw new ApiError(reply.msg, reply.code, reply.data ?? {});
}

async function dataOf<Data>(response: Promise<Response>): Promise<Data> {
  return ((await (await response).json()) as Envelope<Data>).data;
}

function read<Name extends CallName>(name: Name, input?: Input<Name>): Promise<Output<Name>> {
  const given = Object.entries(input ?? {}).flatMap(([field, value]) =>
    value === undefined ? [] : [[field, String(value)]],
  );
  return dataOf(request(`${name}?${new URLSearchParams(given)}`));
}

export function send<Name extends CallName>(name: Name, input: Input<Name> | FormData): Promise<Output<Name>> {
  return dataOf(request(name, input ?? {}));
}

interface Reading<Data> {
  enabled?: boolean;
  /** The app asks, and is never woken: so one owner's doings cost no other owner's phone anything. */
  everyMs?: number | ((data: Data | undefined) => number | false);
  /** Goes on showing the last answer while that to a new input is fetched. */
  keepsLast?: boolean;
}

export function useRead<Name extends CallName>(
  name: Name,
  input?: Input<Name>,
  { enabled = true, everyMs, keepsLast }: Reading<Output<Name>> = {},
): UseQueryResult<Output<Name>, ApiError> {
  return useQuery({
    queryKey: [name, input],
    queryFn: () => read(name, input),
    enabled,
    refetchInterval: ({ state }) => (typeof everyMs === 'function' ? everyMs(state.data) : (everyMs ?? false)),
    ...(keepsLast && { placeholderData: keepPreviousData }),
  });
}

export type Doing<Given, Result = unknown> = UseMutationResult<Result, ApiError, Given>;

/** Whatever is on the screen is read again afterwards, also after a failure, which may hide a success. */
export function useDoing<Given, Result>(
  work: (given: Given) => Promise<Result>,
  onDone?: (result: Result) => void,
): Doing<Given, Result> {
  return useMutation<Result, ApiError, Given>({
    mutationFn: work,
    async onSuccess(result) {
      await cache.invalidateQueries();
      onDone?.(result);
    },
    onError: () => void cache.invalidateQueries(),
  });
}

export function useSend<Name extends CallName>(
  name: Name,
  onDone?: (result: Output<Name>) => void,
): Doing<Input<Name>, Output<Name>> {
  return useDoing((input) => send(name, input), onDone);
}
