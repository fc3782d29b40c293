import { DEFAULT_ORGANISATION_ID, type Organisation, ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import type { Viewer } from './viewer';

const ALIASES = new Map([
  ['root', ROOT_ORGANISATION_ID],
  ['default', DEFAULT_ORGANISATION_ID],
]);

/** What the `oid` in a page's query names. It may be anything, and is no organisation until `ownOrganisation` finds it. */
export function linkedOrganisation(pageQuery: string): string | undefined {
  const named = new URLSearchParams(pageQuery).get('oid')?.trim().toLowerCase();
  return named ? (ALIASES.get(named) ?? named) : undefined;
}

/** Among those in which the viewer has any role. */
export function ownOrganisation({ organisations, profile }: Viewer, id: string | undefined): Organisation | undefined {
  return [...organisations, ...profile.user_all_orgs].find((organisation) => organisation.id === id);
}
