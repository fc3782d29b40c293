import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { AuthContext, AuthenticationType, KeyboardAuthContext, PublicKeyAuthContext } from 'ssh2';
import { showBanner } from '../../../adapters/sshWords';
import { Context } from '../../../engine/requests/context';
import { isDiskFull } from '../../../storage/disk';
import { referenced } from '../../common/beyondScope';
import { callerFor } from '../../identity/signIns';
import { addressing } from '../../mail/language';
import { settingsOf } from '../../settings/values';
import { checkPassword, failureFor, type FailureReason } from '../../signIn/attempt';
import { SSH_URL } from '../../signIn/signInLog';
import type { Limits } from '../limits';
import type { TargetName } from '../targets';
import type { Transport } from '../transport';
import { printable } from '../words';
import { findOfferedKey } from './keys';
import { type LoginName, readLoginName } from './loginName';
import type { SignedIn } from './standing';
import {
  type Departure,
  giveCode,
  giveUp,
  type Outcome,
  type Progress,
  proveKey,
  provePassword,
  seekReview,
} from './steps';

const TIME_BETWEEN_LOOKS = 1000;

type Words = (context: Context) => string;

export interface DialogueEnds {
  failed(): void;
  refusalOf(user: SignedIn): string | undefined;
  signedIn(user: SignedIn, name: TargetName | undefined): void;
}

function wordsFor(reason: FailureReason): Words {
  if (reason === 'mfa_unset') return ({ t }) => t('ssh.enrolFirst');
  return (context) => failureFor(context, reason).message;
}

/** One connection's sign-in: a key or the password, then a code, then a reviewer's approval. */
export class SignInDialogue {
  private name?: LoginName;
  private progress?: Progress;
  private unlogged?: Departure['reason'];
  private isIn = false;
  private attempts = 0;
  private guesses = 0;
  private readonly holder = SSH_URL + randomUUID();
  /** A client may send its next request before the last one is answered. */
  private turn = Promise.resolve();

  constructor(
    private readonly transport: Transport,
    private readonly stranger: Context,
    private readonly limits: Limits,
    private readonly ends: DialogueEnds,
  ) {}

  listen(): void {
    const { background } = this.stranger.services;
    const inTurn = (work: () => Promise<void>): void => {
      this.turn = this.turn.then(work).catch((error: unknown) => {
        if (this.transport.closed.aborted) return;
        this.transport.end(this.stranger.t(isDiskFull(error) ? 'error.diskFull' : 'error.internal'));
        if (!background.signal.aborted) background.onFailure(error);
      });
    };
    this.transport.connection.on('authentication', (attempt) => inTurn(() => this.answer(attempt)));
    this.transport.closed.addEventListener('abort', () => inTurn(() => this.noteDeparture()));
  }

  private now(): Context {
    return this.stranger.transaction((now) => now);
  }

  /** The same for every name, so that they do not tell who has an account, a key or MFA. */
  private methods(): AuthenticationType[] {
    if (this.progress) return ['keyboard-interactive'];
    const settings = settingsOf(this.now());
    return [
      ...(settings.TERMINAL_PUBLIC_KEY_AUTH ? (['publickey'] as const) : []),
      ...(settings.TERMINAL_PASSWORD_AUTH ? (['password'] as const) : []),
    ];
  }

  private async answer(attempt: AuthContext): Promise<void> {
    if (this.isIn || this.transport.closed.aborted) return;
    this.attempts += 1;
    if (this.attempts > this.limits.attempts) return this.dismiss(({ t }) => t('ssh.tooManyAttempts'));
    const { username } = (this.name ??= readLoginName(this.now(), attempt.username));
    const methods = this.methods();
    if (methods.length === 0) return this.dismiss(({ t }) => t('ssh.switchedOff'));
    if (!methods.includes(attempt.method)) return attempt.reject(methods);
    if (attempt.method === 'publickey') return this.tryKey(attempt, username);
    if (attempt.method === 'keyboard-interactive') return this.askForCode(attempt);
    // A request to change the password comes as an object.
    if (attempt.method !== 'password' || typeof attempt.password !== 'string') return attempt.reject(methods);
    const { services, request } = this.now();
    const checked = await checkPassword(
      new Context(services, { ...request, body: { password: attempt.password } }),
      username,
    );
    return this.follow(attempt, await provePassword(this.stranger, checked));
  }

  private async tryKey(attempt: PublicKeyAuthContext, username: string): Promise<void> {
    const key = findOfferedKey(this.now(), username, attempt);
    // An agent offers every key that it has, so a wrong one is no guess, and counts towards no lockout.
    if (this.guesses === 0) this.unlogged = 'key_failed';
    if (!key) return attempt.reject(this.methods());
    const { isProved, ...proof } = key;
    if (isProved) return this.follow(attempt, await proveKey(this.stranger, proof));
    // The answer has to repeat the algorithm that was asked about, and the library has dropped its hash.
    if (attempt.hashAlgo) attempt.key.algo = `rsa-sha2-${attempt.hashAlgo.slice('sha'.length)}`;
    attempt.accept();
  }

  private async askForCode(attempt: KeyboardAuthContext): Promise<void> {
    const { progress } = this;
    if (!progress) return;
    const answers = await new Promise<unknown>((resolve) => {
      this.transport.closed.addEventListener('abort', resolve);
      // PuTTY would answer a hidden prompt with the password from its command line. A code serves only once.
      attempt.prompt([{ prompt: this.asUser(progress).t('ssh.codePrompt'), echo: true }], resolve);
    });
    // Otherwise the client has left, or gone on to another request.
    if (!Array.isArray(answers)) return;
    const code = String(answers[0] ?? '');
    // A client with nobody to ask answers nothing, and a script must not lock its owner out that way.
    if (code === '') return this.dismiss(({ t }) => t('ssh.codeNeeded'));
    return this.follow(attempt, await giveCode(this.stranger, { progress, code }));
  }

  private async follow(attempt: AuthContext, outcome: Outcome): Promise<void> {
    this.unlogged = undefined;
    if (this.transport.closed.aborted) return;
    if (outcome.next === 'refused') return this.refuse(attempt, outcome.reason);
    const { progress } = outcome;
    this.progress = progress;
    if (outcome.next === 'approval') return this.follow(attempt, await this.awaitReview(progress));
    const context = this.asUser(progress);
    if (outcome.next === 'code') {
      this.unlogged = 'mfa_required';
      showBanner(this.transport.connection, context.t('ssh.codeNext'));
      return attempt.reject(this.methods(), true);
    }
    const refusal = this.ends.refusalOf({ context, progress });
    if (refusal) return this.transport.end(refusal);
    this.transport.connection.once('ready', () => {
      this.isIn = true;
      this.ends.signedIn({ context, progress }, this.name?.target);
    });
    attempt.accept();
    // The library ignores the answer to a request that the client has overtaken with another.
    if (!this.isIn) this.dismiss(({ t }) => t('ssh.tooManyAttempts'));
  }

  private async awaitReview(progress: Progress): Promise<Outcome> {
    const { transport } = this;
    const { t } = this.asUser(progress);
    const look = (): Promise<Outcome> => seekReview(this.stranger, { progress, holder: this.holder });
    let outcome = await look();
    if (outcome.next !== 'approval') return outcome;
    transport.stopClock();
    const reviewers = printable(outcome.reviewers?.join(t('listSeparator')) ?? '');
    showBanner(transport.connection, t('ssh.waitingForApproval', { reviewers }));
    while (outcome.next === 'approval') {
      await delay(TIME_BETWEEN_LOOKS, undefined, { signal: transport.closed });
      outcome = await look();
    }
    return outcome;
  }

  private refuse(attempt: AuthContext, reason: FailureReason): void {
    const mayTryAgain = attempt.method === 'password' ? reason === 'password_failed' : reason === 'mfa_failed';
    this.guesses += 1;
    if (!mayTryAgain || this.guesses >= this.limits.guesses) return this.dismiss(wordsFor(reason));
    if (this.progress) showBanner(this.transport.connection, wordsFor(reason)(this.asUser(this.progress)));
    attempt.reject(this.methods());
  }

  /**
   * OpenSSH shows a disconnection's words only in ASCII, and a banner's in any script. Everybody gets both languages,
   * as the choice of one would tell that the account exists.
   */
  private dismiss(words: Words): void {
    const now = this.now();
    showBanner(this.transport.connection, words(now.speaking('cn')));
    this.transport.end(words(now.speaking('en')));
  }

  private asUser({ userId }: Progress): Context {
    const now = this.now();
    const user = referenced(now, 'users', userId);
    return addressing(user, now.as(callerFor(user, now)));
  }

  private async noteDeparture(): Promise<void> {
    if (this.isIn || !this.name) return;
    this.ends.failed();
    if (!this.unlogged && !this.progress) return;
    const backend = this.progress?.backend ?? 'PublicKey';
    await giveUp(this.stranger, { holder: this.holder, username: this.name.username, backend, reason: this.unlogged });
  }
}
