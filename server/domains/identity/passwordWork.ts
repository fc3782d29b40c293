import { hash, hashSync } from '@node-rs/argon2';
import type { Context } from '../../engine/requests/context';
import { type Weakness, weaknessOf } from './guessability';

/** Argon2id at the cost that OWASP advises: 19 MiB, two passes. */
export const COST = { memoryCost: 19_456, timeCost: 2, parallelism: 1 };

export type PasswordQuestion = Parameters<typeof weaknessOf>;

interface Ready {
  /** Each is used once, so that equal passwords get different salts. */
  hashes: Map<string, string[]>;
  weaknesses: Map<string, Weakness | undefined>;
}

/** By request. Hashing and judging take tens of milliseconds a password, which a bulk write must not hold others for. */
const ready = new WeakMap<object, Ready>();

/** Call it outside a transaction. */
export async function workAhead(questions: readonly PasswordQuestion[], { request, services }: Context): Promise<void> {
  const done: Ready = { hashes: new Map(), weaknesses: new Map() };
  ready.set(request, done);
  for (const question of questions) {
    services.background.lateSignal.throwIfAborted();
    const [password] = question;
    done.weaknesses.set(JSON.stringify(question), weaknessOf(...question));
    const hashed = await hash(password, COST);
    done.hashes.set(password, [...(done.hashes.get(password) ?? []), hashed]);
  }
}

export function hashPassword(password: string, { request }: Context): string {
  return ready.get(request)?.hashes.get(password)?.pop() ?? hashSync(password, COST);
}

export function judgePassword(question: PasswordQuestion, { request }: Context): Weakness | undefined {
  const known = ready.get(request)?.weaknesses;
  const key = JSON.stringify(question);
  return known?.has(key) ? known.get(key) : weaknessOf(...question);
}
