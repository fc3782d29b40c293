import { COOKIES } from '@contract/api/http';
import type { Organisation, Profile } from '@contract/identity/identity';
import { isObject, valueText } from '@contract/api/json';
import { isLicensed, type PublicSettings } from '@contract/settings/publicSettings';
import { adminAreaRole, chooseRole, ROLES } from '@contract/identity/roles';
import type { ServerZone } from '@contract/time/zones';
import { api } from './api';
import { isApiError } from './apiError';
import { readCookie, writeCookie } from './browser/cookies';
import { readStored, readStoredJson, storedKeys, writeStored } from './browser/storage';
import { dropEarlyAnswers, guessOrganisation } from './earlyRequests';
import { noticePosted } from './notices';
import { operationApi } from './operationApi';
import { linkedOrganisation } from './organisationLinks';
import { claimViews, viewsLoaded } from './savedViews';
import { bindSend } from './send';
import type { AppDispatch, AppThunk } from './store';
import { justSavedChanged, signInChanged, type Viewer, viewerLoaded } from './viewer';

const TAB_USER_KEY = 'tabUser';

const organisationKey = (username: string): string => `jms_current_org_${username}`;
const roleKey = (username: string): string => `jms_current_role_${username}`;

/** Session storage is the tab's own. Local storage only gives a new tab its start. */
const AREAS = ['sessionStorage', 'localStorage'] as const;

function storedOrganisationIds(username: string): string[] {
  return AREAS.map((area) => readStoredJson(area, organisationKey(username))).map((stored) =>
    isObject(stored) ? valueText(stored.id) : '',
  );
}

function storedRole(username: string): number | undefined {
  return Number(AREAS.map((area) => readStored(area, roleKey(username))).find(Boolean)) || undefined;
}

function remember({ profile: { username }, organisation, role }: Viewer): void {
  for (const area of AREAS) {
    if (organisation) writeStored(area, organisationKey(username), JSON.stringify(organisation));
    writeStored(area, roleKey(username), String(role));
  }
  if (organisation) writeCookie(COOKIES.organisation, organisation.id);
}

/** Each sign-in leaves its role behind. */
function earlierUsers(): string[] {
  const prefix = roleKey('');
  return storedKeys('localStorage').flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
}

/** Session storage outlives a sign-out, and holds somebody's drafts, pasted ids and cursors. */
function takeOverTab({ id }: Profile): void {
  if ((readStored('sessionStorage', TAB_USER_KEY) ?? id) !== id) {
    for (const key of storedKeys('sessionStorage')) writeStored('sessionStorage', key, undefined);
  }
  writeStored('sessionStorage', TAB_USER_KEY, id);
}

function administered(profile: Profile, settings: PublicSettings): Organisation[] {
  return profile.admin_or_audit_orgs.filter(({ is_root }) => !is_root || isLicensed(settings));
}

const loadProfile = (dispatch: AppDispatch, organisationId: string | undefined): Promise<Profile> =>
  bindSend(dispatch, organisationId)(operationApi('profile'));

async function loadSettings(dispatch: AppDispatch): Promise<PublicSettings> {
  return (await bindSend(dispatch)(operationApi('publicSettings'))).data;
}

async function loadZone(
  dispatch: AppDispatch,
  { GATEHOUSE: embedded }: PublicSettings,
): Promise<ServerZone | undefined> {
  if (!embedded) return (await import('./coreZone')).learnCoreZone(bindSend(dispatch));
  return embedded.zone ? { name: embedded.zone, label: embedded.zone } : undefined;
}

interface ViewRequest {
  /** Tried in order; one that the viewer does not administer is skipped. */
  organisationIds: readonly (string | undefined)[];
  role?: number;
}

/** The profile's roles are those of the organisation it was asked in, so it is asked again if another is chosen. */
async function settle(
  dispatch: AppDispatch,
  settings: PublicSettings,
  first: Profile,
  askedIn: string | undefined,
  requested: ViewRequest,
): Promise<Viewer> {
  const organisations = administered(first, settings);
  const named = requested.organisationIds.map((id) => organisations.find((each) => each.id === id)).find(Boolean);
  const organisation =
    named ?? organisations.find(({ is_default }) => is_default) ?? organisations.find(({ is_root }) => !is_root);
  const profile = !organisation || organisation.id === askedIn ? first : await loadProfile(dispatch, organisation.id);
  return {
    settings,
    profile,
    organisations,
    organisation,
    role: chooseRole(profile, organisations.length > 0, requested.role),
  };
}

const isSameView = (one: Viewer, other: Viewer | undefined): boolean =>
  one.profile.id === other?.profile.id && one.organisation?.id === other.organisation?.id && one.role === other.role;

/** Nothing that was loaded for one person, organisation or role may show under another. */
function enter(viewer: Viewer): AppThunk<void> {
  return (dispatch, getState) => {
    const before = getState().viewer.current;
    const isNewcomer = before?.profile.id !== viewer.profile.id;
    if (isNewcomer) {
      takeOverTab(viewer.profile);
      dispatch(viewsLoaded(claimViews(viewer.profile, earlierUsers())));
    }
    remember(viewer);
    dispatch(viewerLoaded(viewer));
    if (before && !isSameView(before, viewer)) dispatch(api.util.resetApiState());
  };
}

/** The start-up guard. It runs once for each page load. */
export function startUp(): AppThunk<Promise<void>> {
  return async (dispatch) => {
    if (!readCookie(COOKIES.csrf)) return void dispatch(signInChanged('missing'));
    const linked = linkedOrganisation(window.location.search);
    const guess = guessOrganisation();
    const profileOrRefusal = loadProfile(dispatch, guess).catch((error: unknown) => {
      if (!isApiError(error) || (error.status !== 401 && error.status !== 403)) throw error;
      return void dispatch(signInChanged('missing'));
    });
    const [settings, profile] = await Promise.all([loadSettings(dispatch), profileOrRefusal]).finally(dropEarlyAnswers);
    if (!profile) return;
    const requested = {
      organisationIds: [linked, ...storedOrganisationIds(profile.username)],
      role: storedRole(profile.username),
    };
    const [viewer, zone] = await Promise.all([
      settle(dispatch, settings, profile, guess, requested),
      loadZone(dispatch, settings),
    ]);
    dispatch(enter({ ...viewer, zone }));
  };
}

function reload(
  requestFor: (viewer: Viewer) => ViewRequest,
  beforeEntering?: (viewer: Viewer) => Promise<boolean>,
): AppThunk<Promise<void>> {
  return async (dispatch, getState) => {
    const viewer = getState().viewer.current;
    if (!viewer) return;
    const requested = requestFor(viewer);
    const [askedIn] = requested.organisationIds;
    const [settings, profile] = await Promise.all([loadSettings(dispatch), loadProfile(dispatch, askedIn)]);
    const next = { ...(await settle(dispatch, settings, profile, askedIn, requested)), zone: viewer.zone };
    // A switch has overtaken it.
    if (!isSameView(viewer, getState().viewer.current)) return;
    if ((await beforeEntering?.(next)) !== false) dispatch(enter(next));
  };
}

/** Reads the profile and the settings again, after something changed them. */
export const refreshViewer = (): AppThunk<Promise<void>> =>
  reload(({ organisation, role }) => ({ organisationIds: [organisation?.id], role }));

/** For after a save, which stands although this fails. The old profile and settings then stay on screen. */
export const refreshViewerQuietly = (): AppThunk<Promise<void>> => (dispatch) =>
  dispatch(refreshViewer()).catch(() => undefined);

/** The same, and then says that the save has worked. Where it ended the sign-in, the start-up guard says so instead. */
export function refreshAndReport(text: string): AppThunk<Promise<void>> {
  return async (dispatch, getState) => {
    dispatch(justSavedChanged(text));
    await dispatch(refreshViewerQuietly());
    if (getState().viewer.signIn !== 'valid') return;
    dispatch(justSavedChanged(undefined));
    dispatch(noticePosted({ intent: 'success', text }));
  };
}

/** `beforeEntering` lets the caller leave a page that belongs to the old view, or call the switch off. */
export function switchOrganisation(
  id: string,
  beforeEntering?: (viewer: Viewer) => Promise<boolean>,
): AppThunk<Promise<void>> {
  return reload(({ organisation }) => ({ organisationIds: [id, organisation?.id] }), beforeEntering);
}

export function switchArea(
  area: 'admin' | 'user',
  beforeEntering?: (viewer: Viewer) => Promise<boolean>,
): AppThunk<Promise<void>> {
  return reload(
    ({ organisation, profile }) => ({
      organisationIds: [organisation?.id],
      role: area === 'user' ? ROLES.User : adminAreaRole(profile),
    }),
    beforeEntering,
  );
}
