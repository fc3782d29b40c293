// A certified OpenID provider on loopback, with one client for the site whose address is the argument. It comes as
// an ES module alone, which Jest cannot load, so it runs as a process. Messages set its `state`.
import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

const REALM = '/realms/staff';

const [site] = process.argv.slice(2);
const state = { people: {}, answers: {}, idToken: {} };
const http = createServer().listen(0, '127.0.0.1');
await once(http, 'listening');
const issuer = `http://127.0.0.1:${http.address().port}${REALM}`;
const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });

const provider = new Provider(issuer, {
  clients: [
    {
      client_id: 'gatehouse',
      client_secret: 'client-secret-1',
      redirect_uris: [`${site}/core/auth/openid/callback/`],
      post_logout_redirect_uris: [`${site}/core/auth/login/`],
    },
  ],
  jwks: { keys: [{ ...key, kid: 'only' }] },
  cookies: { keys: ['for-tests'] },
  claims: { profile: ['name', 'preferred_username', 'groups', 'realm_access'], email: ['email', 'email_verified'] },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...state.people[sub] }) }),
});

// It offers no way to choose `iat`, so the token is signed anew.
provider.use(async (context, next) => {
  await next();
  if (!context.body?.id_token) return;
  const [header, payload] = context.body.id_token.split('.');
  const claims = JSON.parse(Buffer.from(payload, 'base64url'));
  const changed = { ...claims, ...state.idToken.claims, iat: claims.iat - (state.idToken.backdating ?? 0) };
  const signed = `${header}.${Buffer.from(JSON.stringify(changed)).toString('base64url')}`;
  const signature = sign('sha256', Buffer.from(signed), { key, format: 'jwk' });
  context.body.id_token = `${signed}.${signature.toString('base64url')}`;
});
const serve = provider.callback();

http.on('request', async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, issuer);
  const [status, body] = state.answers[pathname.replace(REALM, '')] ?? [];
  if (status) return response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  if (!pathname.startsWith('/interaction/'))
    return serve(Object.assign(request, { originalUrl: request.url, url: request.url.replace(REALM, '') }), response);
  const accountId = searchParams.get('person');
  if (!accountId)
    return response
      .writeHead(200, { 'content-type': 'text/html' })
      .end('<link rel="icon" href="data:,"><form><input name="person" aria-label="Person"></form>');
  if (!state.people[accountId]) return provider.interactionFinished(request, response, { error: 'access_denied' });
  const grant = new provider.Grant({ accountId, clientId: 'gatehouse' });
  grant.addOIDCScope('openid profile email');
  const consent = { grantId: await grant.save() };
  return provider.interactionFinished(request, response, { login: { accountId }, consent });
});

process.on('message', (changes) => process.send(Object.assign(state, changes)));
process.on('disconnect', () => process.exit());
process.send(issuer);
