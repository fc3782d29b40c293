import { LIST, type RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  ['signedIn', ['GET'], ['/luna/', '/koko/elfinder/sftp/']],
  ['auditors', LIST, ['audits/login-logs/', 'audits/operate-logs/', 'audits/password-change-logs/']],
];
