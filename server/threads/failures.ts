import type { Json } from '@contract/api/json';
import { Refusal } from '../engine/requests/errors';
import { StartupError } from '../startupError';

/** A copied error would lose its class and its `code`, which decide what the caller is told. */
export type Failure =
  | { kind: 'refusal'; status: number; body: Json }
  | { kind: 'startup'; message: string }
  | { kind: 'error'; name: string; message: string; stack?: string; code?: string };

export function packFailure(error: unknown): Failure {
  if (error instanceof Refusal) return { kind: 'refusal', status: error.status, body: error.body };
  if (error instanceof StartupError) return { kind: 'startup', message: error.message };
  const { name = 'Error', message = String(error), stack, code } = Object(error) as Partial<NodeJS.ErrnoException>;
  return { kind: 'error', name, message, stack, code };
}

export function unpackFailure(failure: Failure): Error {
  if (failure.kind === 'refusal') return new Refusal(failure.status, failure.body);
  if (failure.kind === 'startup') return new StartupError(failure.message);
  const { name, message, stack, code } = failure;
  return Object.assign(new Error(message), { name, stack, code });
}
