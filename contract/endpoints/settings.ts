import type { Metadata } from '../api/metadata';
import type { Leaver } from '../identity/identity';
import type { BrandImage } from '../settings/branding';
import type { Loss, WaitingPeriod } from '../settings/cleaning';
import type { Identified, Message, StartedTask } from './common';
import { typed } from './declaration';

export type DirectoryUserRow = Identified & { username: string; name: string; email: string; existing: boolean };

export type Licence = {
  edition?: string;
  corporation?: string;
  subscription_id?: string;
  date_expired?: string | null;
  asset_count?: number | null;
};

/** The images are addresses. */
export type Branding = Record<BrandImage | 'login_title', string | null>;

const base = '/api/v1/settings';
const addOn = '/api/v1/xpack';

/** Each takes a `category`. */
const categoryOperations = {
  settings: { method: 'GET', path: `${base}/setting/`, shows: ['users'] },
  settingsMetadata: { method: 'OPTIONS', path: `${base}/setting/`, answer: typed<Metadata>() },
  saveSettings: { method: 'PATCH', path: `${base}/setting/`, changes: ['users'] },
} as const;

export const settingsResources = {
  directoryUsers: {
    path: `${base}/ldap/users/`,
    row: typed<DirectoryUserRow>(),
    qualifierField: 'username',
    shows: ['users'],
  },
} as const;

export const settingsOperations = {
  ...categoryOperations,
  testMail: { method: 'POST', path: `${base}/mail/testing/` },
  /** For an enterprise chat or a text-message service, named by its category. */
  testProvider: { method: 'POST', path: `${base}/:provider/testing/` },
  smsBackends: { method: 'GET', path: `${base}/sms/backend/` },
  testDirectory: { method: 'POST', path: `${base}/ldap/testing/config/`, answer: typed<string>() },
  testDirectoryLogin: { method: 'POST', path: `${base}/ldap/testing/login/`, answer: typed<string>() },
  /** The list's own address. A core answers 409 there for as long as it is reading the directory. */
  readDirectory: { method: 'GET', path: settingsResources.directoryUsers.path },
  forgetDirectory: { method: 'GET', path: `${base}/ldap/cache/refresh/`, changes: [] },
  importDirectoryUsers: { method: 'POST', path: `${base}/ldap/users/import/`, changes: ['users'] },
  // A core serves these five without a trailing slash.
  licence: { method: 'GET', path: `${addOn}/license/detail`, answer: typed<Licence>(), shows: ['organisations'] },
  importLicence: {
    method: 'POST',
    path: `${addOn}/license/import`,
    answer: typed<Message & { status: boolean }>(),
    changes: ['organisations'],
  },
  branding: { method: 'GET', path: `${addOn}/interface/setting`, answer: typed<Branding>() },
  saveBranding: { method: 'PUT', path: `${addOn}/interface/setting` },
  restoreBranding: {
    method: 'GET',
    path: `${addOn}/interface/restore`,
    answer: typed<{ success: string }>(),
    changes: [],
  },
  brandingMetadata: { method: 'OPTIONS', path: `${addOn}/interface/setting`, answer: typed<Partial<Metadata>>() },
  removeLicence: { method: 'DELETE', path: '/api/v1/gatehouse/licence/', changes: ['organisations'] },
  /** Takes periods by their settings' names. */
  directoryLeavers: { method: 'GET', path: '/api/v1/gatehouse/directory/leavers/', answer: typed<Leaver[]>() },
  syncDirectory: {
    method: 'POST',
    path: '/api/v1/gatehouse/directory/sync/',
    answer: typed<StartedTask>(),
    changes: ['users', 'groups'],
  },
  cleaningPreview: { method: 'GET', path: '/api/v1/gatehouse/cleaning/', answer: typed<Loss[]>() },
  // Like the settings themselves, it is read again after they are saved.
  waitingPeriods: {
    method: 'GET',
    path: '/api/v1/gatehouse/cleaning/waiting/',
    answer: typed<WaitingPeriod[]>(),
    shows: ['users'],
  },
  brandImage: { method: 'GET', path: '/api/v1/gatehouse/branding/:id/' },
} as const;
