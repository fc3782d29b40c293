import { defaultSerializeQueryArgs } from '@reduxjs/toolkit/query';

/** A link may be pointed at long before it is followed. */
const FRESH_TIME = 5000;

/** When each read was started ahead of its page, by cache key. */
const startedAt = new Map<string, number>();

export function cacheKeyOf(endpoint: { name: string }, argument: unknown): string {
  return defaultSerializeQueryArgs({
    endpointName: endpoint.name,
    queryArgs: argument,
    endpointDefinition: undefined as never,
  });
}

export function notePrefetch(cacheKey: string): void {
  startedAt.set(cacheKey, Date.now());
}

/** Such an answer is not asked for again when its page mounts, and its failure raises no toast before then. */
export function isPrefetched(cacheKey: string | undefined): boolean {
  return Date.now() - (startedAt.get(cacheKey ?? '') ?? -Infinity) < FRESH_TIME;
}

/** The options of a hook that takes up such a read. */
export function unlessPrefetched(
  endpoint: { name: string },
  argument: unknown,
): { refetchOnMountOrArgChange: boolean } {
  return { refetchOnMountOrArgChange: startedAt.size === 0 || !isPrefetched(cacheKeyOf(endpoint, argument)) };
}

/** Once a page has mounted, reads are ordinary again. */
export function forgetPrefetches(): void {
  startedAt.clear();
}
