import { fork } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';

interface ProviderState {
  /** Each one's claims, by their subject. */
  people: Record<string, object>;
  /** Replaces what it serves at a path. */
  answers: Record<string, [status: number, body: object]>;
  /** Adds claims to each ID token, and dates it back by some seconds. */
  idToken: { claims?: object; backdating?: number };
}

/** A key set that names the provider's key, but holds another. */
export const foreignKeys = () => ({
  keys: [{ ...generateKeyPairSync('rsa', { modulusLength: 2048 }).publicKey.export({ format: 'jwk' }), kid: 'only' }],
});

export async function startIdentityProvider(siteAddress: string) {
  const child = fork(join(__dirname, 'identityProvider.process.mjs'), [siteAddress], { stdio: 'ignore', execArgv: [] });
  const [issuer] = (await once(child, 'message')) as [string];
  return {
    issuer,
    set: (changes: Partial<ProviderState>) => (child.send(changes), once(child, 'message')),
    /** The body that points the `oidc` category at it. */
    settings: {
      AUTH_OPENID: true,
      BASE_SITE_URL: siteAddress,
      AUTH_OPENID_CLIENT_ID: 'gatehouse',
      AUTH_OPENID_CLIENT_SECRET: 'client-secret-1',
      AUTH_OPENID_PROVIDER_ENDPOINT: `${issuer}/`,
    },
    /** Goes from the authorisation address through the sign-in page, and returns the path that it sends one back to. */
    async signIn(address: string, subject: string) {
      const jar = new Map<string, string>();
      while (!address.startsWith(siteAddress)) {
        const target = address.includes('/interaction/') ? `${address}?person=${subject}` : address;
        const answer = await fetch(target, { redirect: 'manual', headers: { cookie: [...jar.values()].join('; ') } });
        for (const cookie of answer.headers.getSetCookie()) jar.set(cookie.split('=')[0], cookie.split(';')[0]);
        if (!answer.headers.has('location')) throw new Error(`${target} answered ${await answer.text()}`);
        address = new URL(answer.headers.get('location'), issuer).href;
      }
      return address.slice(siteAddress.length);
    },
    close: () => (child.kill(), once(child, 'exit')),
  };
}
