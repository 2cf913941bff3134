import {
  keepPreviousData,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { type Endpoint, type InputOf, type OutputOf, topicOf } from '../../../contract/kernel/endpoint';
import { message } from '../feedback';
import { useLanguage } from '../text';
import { queryClient, refetchTopics } from './cache';
import { type ApiError, type CallOptions, call, callForReply } from './client';

interface QueryOptions extends Pick<CallOptions, 'quiet' | 'background'> {
  enabled?: boolean;
  /** Shows the last answer while the one for a new input loads. */
  keepPrevious?: boolean;
  /** The answer never changes, so it is not fetched again after a save or on another page. */
  constant?: boolean;
}

/** Reads from the API, and again whenever the server hints that the answer has changed. */
export function useApi<E extends Endpoint>(
  endpoint: E,
  input?: InputOf<E>,
  { enabled = true, keepPrevious = false, constant, quiet, background }: QueryOptions = {},
): UseQueryResult<OutputOf<E>, ApiError> {
  const queryKey = [endpoint.path, input ?? null, useLanguage()];
  return useQuery<OutputOf<E>, ApiError>(
    {
      queryKey,
      queryFn: ({ signal }) => {
        const state = queryClient.getQueryState(queryKey);
        const isRefetch = Boolean(state?.dataUpdateCount || state?.errorUpdateCount);
        return call(endpoint, input, { signal, quiet, background: background || isRefetch });
      },
      enabled,
      staleTime: constant ? 'static' : 0,
      meta: { topics: [topicOf(endpoint), ...(endpoint.dependsOn ?? [])] },
      // Switching language keeps the old answer up, so that a form built on it keeps its input.
      placeholderData: keepPrevious
        ? keepPreviousData
        : (data, previous) => (sameQuestion(previous?.queryKey, queryKey) ? data : undefined),
    },
    queryClient,
  );
}

function sameQuestion(a: readonly unknown[] | undefined, b: readonly unknown[]): boolean {
  return JSON.stringify(a?.slice(0, 2)) === JSON.stringify(b.slice(0, 2));
}

/** Changes something. On success it shows the server's message and refetches what is on screen. */
export function useAction<E extends Endpoint>(
  endpoint: E,
  { announce = true, ...options }: CallOptions & { announce?: boolean } = {},
): UseMutationResult<OutputOf<E>, ApiError, InputOf<E>> {
  async function mutationFn(input: InputOf<E>): Promise<OutputOf<E>> {
    const { msg, data } = await callForReply(endpoint, input, options);
    if (announce) message.success({ content: msg, key: msg });
    refetchTopics();
    return data;
  }
  return useMutation<OutputOf<E>, ApiError, InputOf<E>>({ mutationFn, meta: { announce } }, queryClient);
}

/** Calls `listener` whenever an action has saved something. Returns the way to stop that. */
export function onSaved(listener: () => void): () => void {
  return queryClient.getMutationCache().subscribe((event) => {
    if (event.type === 'updated' && event.action.type === 'success' && event.mutation.meta?.announce) listener();
  });
}
