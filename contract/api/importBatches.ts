import type { Json, JsonObject } from './json';

export const LARGEST_BATCH = 500;

/** With an id it changes those fields of that record. Without one it creates a record. */
export type BatchRow = { id?: string; values: JsonObject };

/** The status and, for a refusal, the body that the row's own request would have got. */
export type BatchResult = { status: number; id?: string; error?: Json };

/** The server stops when it has kept others waiting long enough, so there may be fewer results than rows. */
export type BatchAnswer = { results: BatchResult[] };
