const base = '/api/v1/tickets';
const extension = '/api/v1/gatehouse/tickets/:ticket';

const decision = (verb: string) =>
  ({ method: 'PUT', path: `${base}/tickets/:id/${verb}/`, changes: ['tickets'] }) as const;

export const ticketResources = {
  tickets: { path: `${base}/tickets/`, nameField: 'title', shows: ['assetPermissions', 'applicationPermissions'] },
  ticketFlows: { path: `${base}/flows/`, nameField: 'type_display', shows: ['users'] },
  // Open to anyone who asks for access. Each gives ten matches at most.
  assetSuggestions: { path: '/api/v1/assets/assets/suggestions/', nameField: 'hostname' },
  systemUserSuggestions: { path: '/api/v1/assets/system-users/suggestions/' },
  applicationSuggestions: { path: '/api/v1/applications/applications/suggestions/' },
  approverSuggestions: { path: `${extension}/candidates/`, qualifierField: 'username', shows: ['users'] },
} as const;

export const ticketOperations = {
  openTicket: { method: 'POST', path: `${base}/tickets/open/`, changes: ['tickets'] },
  approveTicket: { ...decision('approve'), changes: ['tickets', 'assetPermissions', 'applicationPermissions'] },
  rejectTicket: decision('reject'),
  closeTicket: decision('close'),
  reassignTicket: { method: 'PUT', path: `${extension}/approvers/`, changes: ['tickets'] },
  suggestApprovers: { method: 'GET', path: `${extension}/candidates/` },
  undecidedTickets: { method: 'GET', path: '/api/v1/gatehouse/undecided-tickets/' },
  ticketComments: { method: 'GET', path: `${base}/comments/`, shows: ['tickets'] },
  commentOnTicket: { method: 'POST', path: `${base}/comments/`, changes: ['tickets'] },
  saveTicketFlow: { method: 'PUT', path: `${base}/flows/:id/`, changes: ['ticketFlows'] },
  suggestSystemUsers: { method: 'GET', path: '/api/v1/assets/system-users/suggestions/' },
  suggestApplications: { method: 'GET', path: '/api/v1/applications/applications/suggestions/' },
} as const;
