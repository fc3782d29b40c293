import type { AnyAuthMethod, Prompt } from 'ssh2';
import type { Question } from '@contract/sessions/terminal';
import { PASSWORD_EXPIRED } from './expiry';
import type { Credential, Login } from './logins';

const PASSWORD = /pass(word|phrase|wort)|密码|口令/i;
const CODE =
  /one.?time|\b([th]?otp|code|passcode|token|pin|factor|2fa|mfa|yubikey|challenge)\b|验证码|动态|一次性|令牌/i;

/** Nobody who connects may choose the account's password. */
const NEW_PASSWORD = /\bnew\b.*password: *$|新的? ?密码[:：] *$/im;

const LONGEST_QUESTION = 1000;

type Password = Extract<Credential, { password: unknown }>;

interface Listener {
  onExpired: () => void;
  /** What no stored secret answers. */
  ask(question: Question): Promise<string>;
  onFailure: (error: unknown) => void;
}

/** Works through a login's secrets, and through what else the host asks for. */
export class Authentication {
  /** Those that the host has taken. */
  readonly accepted: Credential[] = [];
  hasBegun = false;
  questions = 0;
  /** The ways to sign in that the host named last. */
  methods: readonly string[] = [];
  private readonly untried: Credential[];
  /** The secret that the host is deciding on. */
  private pending: Credential | undefined;
  private hasFirstFactor = false;
  /** Whether the last attempt was a dialogue. */
  private hasConversed = false;
  private mayConverse = true;

  constructor(
    private readonly login: Login,
    private readonly listener: Listener,
  ) {
    this.untried = [...login.credentials];
  }

  /** `offered` is what the host takes now, and `isPartial` says that it took the last attempt and wants more. */
  next(offered: readonly string[] | null, isPartial: boolean | null): AnyAuthMethod | false {
    const { username } = this.login;
    // Asking for nothing is how a client learns what the host takes.
    if (!offered) return { type: 'none', username };
    this.methods = offered;
    if (isPartial) this.noteAccepted();
    // A dialogue that failed without coming to the password would only go the same way again.
    else if (this.hasConversed && !this.pending) this.mayConverse = false;
    const wantsMore = isPartial === true;
    this.hasFirstFactor ||= wantsMore;
    this.pending = undefined;
    this.hasConversed = false;
    this.hasBegun = true;
    const converses = this.mayConverse && offered.includes('keyboard-interactive');
    const credential = this.untried.find((each) =>
      'key' in each ? offered.includes('publickey') : converses || offered.includes('password'),
    );
    if (!credential) return converses && wantsMore ? this.dialogue(undefined) : false;
    // As with OpenSSH's client, the dialogue comes first: only there can a host ask for a code too.
    if ('password' in credential && converses) return this.dialogue(credential);
    this.spend(credential);
    if ('password' in credential) return { type: 'password', username, password: credential.password.reveal() };
    const passphrase = credential.passphrase?.reveal();
    return { type: 'publickey', username, key: credential.key.reveal().trim(), passphrase };
  }

  noteAccepted(): void {
    if (this.pending) this.accepted.push(this.pending);
  }

  private spend(credential: Credential): void {
    this.untried.splice(this.untried.indexOf(credential), 1);
    this.pending = credential;
  }

  private dialogue(stored: Password | undefined): AnyAuthMethod {
    const { username } = this.login;
    let password = stored;
    this.hasConversed = true;
    const answerTo = async ({ prompt, echo }: Prompt, instructions: string): Promise<string> => {
      // A name such as `otp@code-1` in the prompt says nothing of what is wanted.
      const wanted = (prompt.trim().split('\n').at(-1) ?? '').replace(/\S+@\S+/g, '').replace(` ${username}`, '');
      // A first secret in a language that is not known here is the password.
      const isPassword = !echo && !CODE.test(wanted) && (PASSWORD.test(wanted) || !this.hasFirstFactor);
      if (password && isPassword) {
        const answer = password.password.reveal();
        this.spend(password);
        password = undefined;
        return answer;
      }
      this.questions += 1;
      const text = `${instructions}\n${prompt}`.replace(/[^\P{Cc}\n]/gu, '').trim();
      return this.listener.ask({ text: text.slice(-LONGEST_QUESTION), isSecret: !echo });
    };
    const answerAll = async (instructions: string, prompts: Prompt[]): Promise<string[]> => {
      const answers: string[] = [];
      for (const prompt of prompts) answers.push(await answerTo(prompt, answers.length === 0 ? instructions : ''));
      return answers;
    };
    return {
      type: 'keyboard-interactive',
      username,
      prompt: (_name, instructions, _language, prompts, finish) => {
        const said = [instructions, ...prompts.map(({ prompt }) => prompt)].join('\n');
        // To go on would be to offer the old password as the new one.
        if (PASSWORD_EXPIRED.test(said) || NEW_PASSWORD.test(said)) this.listener.onExpired();
        else answerAll(instructions, prompts).then(finish, this.listener.onFailure);
      },
    };
  }
}
