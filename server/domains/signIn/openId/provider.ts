import type * as OpenIdClient from 'openid-client';
import { SERVER_PAGES } from '@contract/api/http';
import { confinedFetch } from '../../../adapters/confinedFetch';
import type { Context } from '../../../engine/requests/context';
import { type Settings, settingsOf } from '../../settings/values';
import type { Outsider } from '../../identity/outsideIdentities';
import { groupClaims } from '../groups/claims';

export const OPENID_PAGES = {
  login: '/core/auth/openid/login/',
  callback: '/core/auth/openid/callback/',
  logout: '/core/auth/openid/logout/',
};

const TIMEOUT_SECONDS = 10;

/** Entra ID dates every token five minutes back, for the sake of clocks that run late. */
const BACKDATING_SECONDS = 300;

/** What ties the provider's answer to the browser that set out. */
export interface Journey {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Identity extends Outsider {
  idToken: string;
}

type Library = typeof OpenIdClient;

const withoutSlash = (address: string): string => address.replace(/\/+$/, '');

const ownAddress = (settings: Settings, path: string): string =>
  withoutSlash(settings.BASE_SITE_URL || settings.SITE_URL) + path;

function issuerOf(settings: Settings): string {
  if (!settings.AUTH_OPENID_KEYCLOAK) return settings.AUTH_OPENID_PROVIDER_ENDPOINT;
  return `${withoutSlash(settings.AUTH_OPENID_SERVER_URL)}/realms/${encodeURIComponent(settings.AUTH_OPENID_REALM_NAME)}`;
}

function typedEndpoints(settings: Settings): OpenIdClient.ServerMetadata | undefined {
  const metadata = {
    issuer: settings.AUTH_OPENID_PROVIDER_ENDPOINT,
    authorization_endpoint: settings.AUTH_OPENID_PROVIDER_AUTHORIZATION_ENDPOINT,
    token_endpoint: settings.AUTH_OPENID_PROVIDER_TOKEN_ENDPOINT,
    jwks_uri: settings.AUTH_OPENID_PROVIDER_JWKS_ENDPOINT,
  };
  if (settings.AUTH_OPENID_KEYCLOAK || !Object.values(metadata).every(Boolean)) return undefined;
  return {
    ...metadata,
    userinfo_endpoint: settings.AUTH_OPENID_PROVIDER_USERINFO_ENDPOINT || undefined,
    end_session_endpoint: settings.AUTH_OPENID_PROVIDER_END_SESSION_ENDPOINT || undefined,
  };
}

async function describeProvider(
  library: Library,
  settings: Settings,
  options: OpenIdClient.DiscoveryRequestOptions,
): Promise<OpenIdClient.ServerMetadata> {
  const issuer = withoutSlash(issuerOf(settings));
  const published = new URL(`${issuer}/.well-known/openid-configuration`);
  let metadata: OpenIdClient.ServerMetadata;
  try {
    const found = await library.discovery(published, settings.AUTH_OPENID_CLIENT_ID, undefined, undefined, options);
    metadata = found.serverMetadata();
  } catch (error) {
    // Only an answer shows that the provider publishes nothing. One that is down has to be reported as such.
    const typed = error instanceof Error && error.cause instanceof Response ? typedEndpoints(settings) : undefined;
    if (!typed) throw error;
    return typed;
  }
  // Compared here, because the library would not forgive a trailing slash.
  if (withoutSlash(metadata.issuer) !== issuer) throw new Error(`${issuer} names ${metadata.issuer} as its issuer`);
  return metadata;
}

async function connect(context: Context): Promise<{ library: Library; configuration: OpenIdClient.Configuration }> {
  const library = await import('openid-client');
  const settings = settingsOf(context);
  const { dialOnly, background } = context.services;
  const fetch = confinedFetch(dialOnly, background.signal, !settings.AUTH_OPENID_IGNORE_SSL_VERIFICATION);
  // Plain HTTP is taken only from an admin who typed such an address.
  const execute = /^http:/i.test(issuerOf(settings)) ? [library.allowInsecureRequests] : [];
  const metadata = await describeProvider(library, settings, {
    [library.customFetch]: fetch,
    execute,
    timeout: TIMEOUT_SECONDS,
  });
  const secret = settings.AUTH_OPENID_CLIENT_SECRET?.reveal();
  const takesBasic = metadata.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
  const configuration = new library.Configuration(
    metadata,
    settings.AUTH_OPENID_CLIENT_ID,
    { id_token_signed_response_alg: settings.AUTH_OPENID_PROVIDER_SIGNATURE_ALG || undefined },
    secret ? (takesBasic ? library.ClientSecretBasic : library.ClientSecretPost)(secret) : library.None(),
  );
  configuration[library.customFetch] = fetch;
  configuration.timeout = TIMEOUT_SECONDS;
  for (const apply of [...execute, library.enableNonRepudiationChecks]) apply(configuration);
  return { library, configuration };
}

export async function authorisationAddress(context: Context, { state, nonce, verifier }: Journey): Promise<string> {
  const { library, configuration } = await connect(context);
  const settings = settingsOf(context);
  return library.buildAuthorizationUrl(configuration, {
    redirect_uri: ownAddress(settings, OPENID_PAGES.callback),
    scope: [...new Set(['openid', ...settings.AUTH_OPENID_SCOPES.split(/[\s,]+/)])].join(' ').trim(),
    code_challenge: await library.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
    state,
    nonce,
  }).href;
}

/** Redeems the code in the request. Throws unless the ID token is the provider's, fresh, and meant for this journey. */
export async function redeemCode(context: Context, { state, nonce, verifier }: Journey): Promise<Identity> {
  const { library, configuration } = await connect(context);
  const settings = settingsOf(context);
  const callback = new URL(ownAddress(settings, OPENID_PAGES.callback));
  callback.search = new URL(context.request.url, callback).search;
  const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
  const tokens = await library.authorizationCodeGrant(configuration, callback, checks);
  const token = tokens.claims();
  if (!token || !tokens.id_token) throw new Error('The provider sent no ID token');
  const greatestAge = settings.AUTH_OPENID_ID_TOKEN_MAX_AGE;
  if (greatestAge > 0 && context.services.clock() / 1000 - token.iat > greatestAge + BACKDATING_SECONDS)
    throw new Error(`The ID token is older than ${greatestAge} seconds`);
  const asksForDetails =
    !settings.AUTH_OPENID_ID_TOKEN_INCLUDE_CLAIMS && configuration.serverMetadata().userinfo_endpoint;
  const claims: Record<string, unknown> = {
    ...token,
    ...(asksForDetails ? await library.fetchUserInfo(configuration, tokens.access_token, token.sub) : {}),
  };
  const claim = (name: string): string => (typeof claims[name] === 'string' ? claims[name].trim() : '');
  return {
    source: 'openid',
    issuer: token.iss,
    subjects: [token.sub],
    username: claim('preferred_username') || claim('email') || token.sub,
    name: claim('name'),
    email: claim('email'),
    // Amazon Cognito sends this claim as text.
    isEmailDoubted: String(claims.email_verified) === 'false',
    claims: groupClaims(claims, context),
    idToken: tokens.id_token,
  };
}

/** Undefined for a provider that has no page for signing out. */
export async function signOutAddress(context: Context, idToken: string | undefined): Promise<string | undefined> {
  const { library, configuration } = await connect(context);
  if (!configuration.serverMetadata().end_session_endpoint) return undefined;
  const query = new URLSearchParams({ post_logout_redirect_uri: ownAddress(settingsOf(context), SERVER_PAGES.login) });
  if (idToken) query.set('id_token_hint', idToken);
  return library.buildEndSessionUrl(configuration, query).href;
}
