import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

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

/** Each file in `e2e/routes/` lists some, from the specification and not from the manifests. `ONLY_ROUTES` picks one. */
export const allRoutes = (): Route[] =>
  readdirSync(join(__dirname, '../routes'))
    .filter((name) => name.startsWith(process.env.ONLY_ROUTES ?? ''))
    .flatMap((name) => createRequire(__filename)(`../routes/${name}`).routes);
