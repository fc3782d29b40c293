import { ensureNodePath } from '../domains/assets/nodePaths';
import { setOwners } from '../domains/assets/owners';
import type { Context } from '../engine/requests/context';

const OWNERS = {
  Production: 'Sample Manager',
  'Production/Databases': 'Sample Operator 1',
  Staging: 'Sample Developer 1',
  Tooling: 'Sample Manager',
};

export function addOwners(context: Context): void {
  for (const [path, name] of Object.entries(OWNERS))
    setOwners(ensureNodePath(context, path), context.records('users').ids({ name }), context);
}
