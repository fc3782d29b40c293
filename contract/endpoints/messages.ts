const base = '/api/v1/notifications';

export const messageResources = { siteMessages: { path: `${base}/site-message/`, nameField: 'subject' } } as const;

export const messageOperations = {
  markMessagesRead: { method: 'PATCH', path: `${base}/site-message/mark-as-read/`, changes: ['siteMessages'] },
  unreadTotal: { method: 'GET', path: `${base}/site-message/unread-total/`, shows: ['siteMessages'] },
  messageSocket: { method: 'GET', path: '/ws/notifications/site-msg/' },
  messageChannels: { method: 'GET', path: `${base}/backends/` },
  subscriptions: { method: 'GET', path: `${base}/system-msg-subscription/`, shows: ['users'] },
  changeSubscription: { method: 'PATCH', path: `${base}/system-msg-subscription/:type/`, changes: ['users'] },
} as const;
