import type { Json, JsonObject } from '@contract/api/json';
import type { Translate } from './texts';

/** A refusal. Throwing it rolls the request's transaction back. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly body: Json,
  ) {
    super(JSON.stringify(body));
  }
}

/** Bad input. The body mirrors the input's shape, with lists of messages as its leaves. */
export class Invalid extends Refusal {
  constructor(body: Json) {
    super(400, body);
  }
}

export const invalidValue = (message: string): Invalid => new Invalid([message]);

export const invalidField = (field: string, message: string): Invalid => new Invalid({ [field]: [message] });

export const refusal = (status: number, code: string, detail: string): Refusal => new Refusal(status, { detail, code });

export const notSignedIn = (t: Translate): Refusal => refusal(401, 'not_authenticated', t('error.notSignedIn'));

export const forbidden = (detail: string): Refusal => refusal(403, 'permission_denied', detail);

export const notFound = (t: Translate): Refusal => refusal(404, 'object_does_not_exist', t('error.notFound'));

/** For what a core can do and this server cannot. The message names what is missing. */
export const unavailable = (detail: string): Refusal => refusal(501, 'not_implemented', detail);

/** Collects the faults of several parts, so that one answer names them all. */
export class Faults {
  private readonly found: Record<string, Json> = {};

  add(key: string, message: string): void {
    this.found[key] ??= [message];
  }

  attempt<Result>(key: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Invalid)) throw error;
      this.found[key] = error.body;
      return undefined;
    }
  }

  throwIfAny(): void {
    if (Object.keys(this.found).length > 0) throw new Invalid(this.found satisfies JsonObject);
  }
}
