import { Secret } from '../../storage/vault';
import type { Caller, Context, Request } from '../requests/context';

/** Who asks for a write, and from where. */
export interface Origin {
  request: Request;
  caller?: Omit<Caller, 'rolesIn'>;
  organisationId: string;
  isScoped: boolean;
}

export interface WriteOrder {
  kind: 'write';
  name: string;
  /** The `Origin` and the input, packed. */
  parcel: string;
}

/** What a domain lists, so that the writer thread can find it by name. */
export interface NamedWrite {
  id: string;
  work(context: Context, input: never): unknown;
}

const SECRET_KEY = '\0secret';

/** JSON that keeps secrets whole. It only ever travels between the threads of one process. */
export function pack(value: unknown): string {
  return JSON.stringify([value], function (this: Record<string, unknown>, key, plain: unknown) {
    const original = this[key];
    return original instanceof Secret ? { [SECRET_KEY]: original.reveal() } : plain;
  });
}

export function unpack<Value>(parcel: string): Value {
  const revive = (_: string, value: unknown): unknown => {
    const text = (value as Record<string, unknown> | null)?.[SECRET_KEY];
    return typeof text === 'string' ? Secret.of(text) : value;
  };
  return (JSON.parse(parcel, revive) as [Value])[0];
}

/**
 * A write that any thread may ask for. It waits its turn without blocking, runs in the writer thread in a transaction
 * of its own, with the asker's caller and scope, and resolves once that has committed. Input and output are plain
 * data. The domain lists it under `writes`.
 */
export function defineWrite<Input, Output>(
  id: string,
  work: (context: Context, input: Input) => Output,
): NamedWrite & ((context: Context, input: Input) => Promise<Output>) {
  const ask = async (context: Context, input: Input): Promise<Output> => {
    const { services, request, signedIn, organisationId, isScoped } = context;
    if (!services.askWriter) return context.transaction((now) => work(now, input));
    const origin: Origin = {
      request: { ...request, body: {}, upload: undefined },
      caller: signedIn,
      organisationId,
      isScoped,
    };
    const answer = await services.askWriter({ kind: 'write', name: id, parcel: pack({ origin, input }) });
    return unpack<{ output: Output }>(answer).output;
  };
  return Object.assign(ask, { id, work });
}
