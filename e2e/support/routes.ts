import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CORE_URL } from './gatehouse';

export type Role = 'admin' | 'manager' | 'auditor' | 'user';

export interface Route {
  path: string;
  roles: Role[];
  isLicensed?: boolean;
  /** A core has no such page, or fills it only through its add-on, its job worker, a connector or a storage. */
  onCore?: 'absent' | 'untried';
  /** The collection whose first record fills `:id`. */
  records?: string;
  /** Its title in the menu and the palette, where it has an entry in both. */
  title?: string;
}

export const ADMINS: Role[] = ['admin', 'manager'];
export const AUDITORS: Role[] = [...ADMINS, 'auditor'];
export const EVERYONE: Role[] = [...AUDITORS, 'user'];

export function crud(
  base: string,
  title: string,
  records: string,
  extra: Partial<Route> = {},
  update = `${base}/:id/update`,
): Route[] {
  return [base, `${base}/create`, update, `${base}/:id`].map((path) => ({
    path,
    records,
    roles: ADMINS,
    title: path === base ? title : undefined,
    ...extra,
  }));
}

/** Each file in `e2e/routes/` lists some, from the specification and not from the manifests. */
export const listedRoutes = (): Route[] =>
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  readdirSync(join(__dirname, '../routes')).flatMap((name) => require(`../routes/${name}`).routes);

/** Who may see a page that no file lists, by the first part of its path. */
const AREAS: Record<string, Pick<Route, 'roles' | 'isLicensed'>> = {
  users: { roles: ADMINS },
  assets: { roles: ADMINS },
  applications: { roles: ADMINS },
  perms: { roles: ADMINS },
  accounts: { roles: ADMINS, isLicensed: true },
  acl: { roles: ADMINS, isLicensed: true },
  audits: { roles: AUDITORS },
  review: { roles: AUDITORS },
};

const bare = (path: string) => path.replace(/\?.*/, '').replace(/(.)\/$/, '$1');

/** Those of the console's pages that no file lists, each for the people of its area. */
export function unlistedRoutes(paths: string[]): Route[] {
  const listed = new Set(listedRoutes().map(({ path }) => bare(path)));
  return paths
    .filter((path) => !listed.has(bare(path)))
    .map((path) => {
      const area = AREAS[path.split('/')[1]];
      if (!area) throw new Error(`Say who may see ${path}, in a file of e2e/routes/.`);
      return { path, ...area };
    });
}

export const isPermitted = ({ roles, isLicensed }: Route, role: Role, edition: string) =>
  roles.includes(role) && (!isLicensed || edition === 'enterprise');

/** The route's path with the ids of a first record. `read` gives the rows of a collection. */
export async function addressOf({ path, records }: Route, read: (collection: string) => Promise<any[]>) {
  if (!records) return path;
  const firstId = async (collection: string) => (await read(collection))[0].id;
  const nested = {
    'command rules': async () => `/assets/cmd-filters/${await firstId('/assets/cmd-filters/')}/rules/`,
    // A core lists them for one user at a time.
    'login rules': async () =>
      `/acls/login-acls/${CORE_URL ? `?user=${await firstId('/users/users/?username=user')}` : ''}`,
  };
  const [record] = await read((await nested[records]?.()) ?? records);
  return path.replace(/:(\w+)/g, (_, name) => record[name]);
}

/** A field's own name, or a text's key, where its wording should be. */
export const UNWORDED = /^[a-z]+([_.:][a-zA-Z]+)+$|\{\{/;
export const WORDED_PLACES = 'h1, h2, label, dt, [role=tab], [role=columnheader], main button, nav a';
export const CHINESE = /\p{Script=Han}|^(ID|Shell|MFA)$/u;
