import { DELETE, EDIT, LIST, READ, type RoleRow } from '../roleRows';

const campaigns = 'gatehouse/campaigns/';
const queue = 'gatehouse/review-queue/';

export const rows: RoleRow[] = [
  ['auditors', [...READ, 'GET :id/evidence/'], [campaigns]],
  ['admins', [...EDIT, ...DELETE, 'POST :id/close/', 'POST :id/remind/'], [campaigns]],
  ['auditors', LIST, [`${campaigns}:campaign/items/`]],
  ['signedIn', LIST, [queue, `${campaigns}:campaign/reviewers/`]],
  ['signedIn', ['POST keep/', 'POST pass-on/', 'POST preview/', 'POST revoke/'], [queue]],
];
