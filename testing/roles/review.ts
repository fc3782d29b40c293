import { LIST, type RoleRow } from '../roleRows';

const paths = (...names: string[]) => names.map((name) => `gatehouse/review/${name}/`);

export const rows: RoleRow[] = [
  [
    'auditors',
    LIST,
    paths(
      'users',
      'groups',
      'nodes',
      'assets',
      'applications',
      'system-users',
      'system-users/:systemUser/command-rules',
    ),
  ],
  ['auditors', ['GET'], paths('estate', 'usage')],
];
