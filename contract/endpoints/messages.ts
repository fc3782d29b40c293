import type { Identified, Updated } from './common';
import { typed } from './declaration';

export type SiteMessageRow = {
  subject: string;
  /** Untrusted HTML. */
  message: string;
  has_read: boolean;
  read_at: string | null;
  date_created: string;
} & Identified &
  Updated;

export type DeliveryChannel = { name: string; name_display: string };

export type Subscription = {
  message_type: string;
  message_type_label: string;
  users: string[];
  groups: string[];
  receive_backends: string[];
  /** Whether every system admin is among the receivers. A core does not send it. */
  system_admins?: boolean;
  receivers: { id: string; name: string }[];
};

export type SubscriptionCategory = { category: string; category_label: string; children: Subscription[] };

const base = '/api/v1/notifications';

export const messageResources = {
  siteMessages: { path: `${base}/site-message/`, row: typed<SiteMessageRow>(), nameField: 'subject' },
} as const;

export const messageOperations = {
  markMessagesRead: { method: 'PATCH', path: `${base}/site-message/mark-as-read/`, changes: ['siteMessages'] },
  unreadTotal: {
    method: 'GET',
    path: `${base}/site-message/unread-total/`,
    answer: typed<{ total: number }>(),
    shows: ['siteMessages'],
  },
  messageSocket: { method: 'GET', path: '/ws/notifications/site-msg/' },
  messageChannels: { method: 'GET', path: `${base}/backends/`, answer: typed<DeliveryChannel[]>() },
  subscriptions: {
    method: 'GET',
    path: `${base}/system-msg-subscription/`,
    answer: typed<SubscriptionCategory[]>(),
    shows: ['users'],
  },
  changeSubscription: { method: 'PATCH', path: `${base}/system-msg-subscription/:type/`, changes: ['users'] },
} as const;
