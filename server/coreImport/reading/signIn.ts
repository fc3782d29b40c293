import { createHmac } from 'node:crypto';
import { isObject, type JsonObject, valueText } from '@contract/api/json';
import { OPERATIONS } from '@contract/endpoints';
import { type Answer, type CoreClient, refusalIn } from './client';

const MFA_CHALLENGE = '/api/v1/authentication/mfa/challenge/';

export interface Credentials {
  username: string;
  /** `ID:SECRET`. */
  accessKey?: string;
  token?: string;
  password(): Promise<string | undefined>;
  code(purpose: string): Promise<string | undefined>;
}

const fieldsOf = ({ body }: Answer): JsonObject => (isObject(body) ? body : {});

/** Asked without credentials, so that they never go to something else that is at this address. */
async function requireCore(client: CoreClient): Promise<JsonObject> {
  const answer = await client.send(OPERATIONS.publicSettings.path);
  const location = answer.headers.get('location');
  if (location) {
    const { origin } = new URL(location, client.origin);
    throw new Error(
      origin === client.origin
        ? `its API redirects to ${location}, which a core's does not`
        : `it redirects to ${origin}; if that is the core, give that address`,
    );
  }
  const { data } = fieldsOf(answer);
  if (answer.status >= 500) throw new Error(`it answers with status ${answer.status}`);
  if (!isObject(data) || !('XPACK_ENABLED' in data)) throw new Error('it does not answer as a JumpServer core v2 does');
  if ('GATEHOUSE' in data) throw new Error('that is a Gatehouse with its own data, which backup and restore move');
  return data;
}

function signWith(accessKey: string): CoreClient['authorise'] {
  const [, id, secret] = /^([\w-]+):(.+)$/.exec(accessKey) ?? [];
  if (!id || !secret) throw new Error('GATEHOUSE_CORE_ACCESS_KEY takes the form ID:SECRET');
  return (method, path) => {
    const date = new Date().toUTCString();
    const signed = `(request-target): ${method.toLowerCase()} ${path}\ndate: ${date}`;
    const signature = createHmac('sha256', secret).update(signed).digest('base64');
    const parameters = `keyId="${id}",algorithm="hmac-sha256",headers="(request-target) date",signature="${signature}"`;
    return { date, authorization: `Signature ${parameters}` };
  };
}

function bear(token: string): CoreClient['authorise'] {
  // An invalid header would be quoted in the error.
  if (!/^[!-~]+$/.test(token)) throw new Error('GATEHOUSE_CORE_TOKEN takes the token alone');
  // A core's lasting "private" tokens have a keyword of their own.
  return () => ({ authorization: `${/^[\da-f]{40}$/.test(token) ? 'Token' : 'Bearer'} ${token}` });
}

async function tokenByPassword(client: CoreClient, credentials: Credentials): Promise<string> {
  const { username } = credentials;
  const password = await credentials.password();
  if (!password)
    throw new Error(`it needs the password of ${username}; type it in a terminal, or set GATEHOUSE_CORE_PASSWORD`);
  const askForToken = (): Promise<Answer> => client.send(OPERATIONS.createToken.path, { body: { username, password } });
  let answer = await askForToken();
  if (fieldsOf(answer).error === 'mfa_required') {
    const code = await credentials.code('to sign in');
    if (!code)
      throw new Error(
        `${username} has MFA; type a code in a terminal, or set GATEHOUSE_CORE_MFA_CODE or GATEHOUSE_CORE_ACCESS_KEY`,
      );
    const check = await client.send(MFA_CHALLENGE, { body: { type: 'otp', code } });
    if (check.status !== 200) throw new Error(`it refused the MFA code: ${reasonIn(check)}`);
    answer = await askForToken();
  }
  const { token } = fieldsOf(answer);
  if (typeof token === 'string') return token;
  if (answer.headers.has('location')) throw new Error(`${username} has to sign in there with a browser first`);
  throw new Error(`it refused to sign ${username} in: ${reasonIn(answer)}`);
}

/** Here `error` is a code, and `msg` the words. */
const reasonIn = (answer: Answer): string => valueText(fieldsOf(answer).msg) || refusalIn(answer);

/**
 * Signs the client in as a system admin. Says whether the core will show it the secrets of single accounts,
 * which by default takes an MFA code. That is sent at once, while a code from the environment is still good.
 */
export async function signIn(client: CoreClient, credentials: Credentials): Promise<boolean> {
  const settings = await requireCore(client);
  const { accessKey, token } = credentials;
  client.authorise = accessKey ? signWith(accessKey) : bear(token || (await tokenByPassword(client, credentials)));
  const answer = await client.send(OPERATIONS.profile.path);
  if (answer.status !== 200) throw new Error(`it refused the credentials: ${refusalIn(answer)}`);
  const { username, role, is_otp_secret_key_bound: hasAuthenticator } = fieldsOf(answer);
  if (role === undefined) throw new Error('it is a later release than v2.16, whose roles and rules differ');
  if (role !== 'Admin') throw new Error(`${valueText(username)} is no system admin there, and cannot read everything`);
  if (!settings.SECURITY_VIEW_AUTH_NEED_MFA) return true;
  const code = hasAuthenticator ? await credentials.code("to read the accounts' own secrets (Enter skips them)") : '';
  if (!code) return false;
  const check = await client.send(OPERATIONS.verifyMfa.path, { body: { code } });
  if (check.status !== 200) throw new Error(`it refused the MFA code: ${reasonIn(check)}`);
  return true;
}
