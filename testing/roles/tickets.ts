import { READ, type RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  [
    'signedIn',
    [
      ...READ,
      'POST',
      'PUT :id/',
      'PATCH :id/',
      'DELETE :id/',
      'POST open/',
      'PUT :id/approve/',
      'PUT :id/reject/',
      'PUT :id/close/',
    ],
    ['tickets/tickets/'],
  ],
  ['signedIn', ['GET candidates/', 'GET briefing/', 'PUT approvers/'], ['gatehouse/tickets/:ticket/']],
  ['signedIn', ['GET'], ['gatehouse/request-limits/', 'gatehouse/requestable-assets/']],
  ['admins', ['GET'], ['gatehouse/undecided-tickets/']],
  ['signedIn', ['GET', 'POST'], ['tickets/comments/']],
  ['systemAdmins', [...READ, 'POST', 'PUT :id/'], ['tickets/flows/']],
  ['signedIn', ['GET'], ['assets/system-users/suggestions/', 'applications/applications/suggestions/']],
  ['signedIn', [...READ, 'GET unread-total/', 'PATCH mark-as-read/'], ['notifications/site-message/']],
  ['signedIn', ['GET'], ['notifications/backends/', '/ws/notifications/site-msg/']],
  ['systemAdmins', ['GET', 'PATCH :type/'], ['notifications/system-msg-subscription/']],
];
