import type { Language } from '../text/language';
import type { Created, Identified } from './common';
import { typed } from './declaration';

export type ChatType = 'slack' | 'dingtalk' | 'wecom' | 'feishu';

export type DestinationRow = {
  name: string;
  /** Syslog and webhooks get every event. A chat gets the alerts that it subscribes to. */
  type: 'syslog' | 'webhook' | ChatType;
  type_display: string;
  is_chat: boolean;
  host: string;
  port: number;
  use_tls: boolean;
  ca_certificate: string;
  /** Where it sends to, without the part of a URL that may be a secret. */
  address: string;
  language: Language;
  message_types: string[];
  is_active: boolean;
  state: 'upToDate' | 'sending' | 'failing' | 'paused';
  /** How many events or alerts it has not had yet, and how old the first of them is. */
  waiting: number;
  lag_seconds: number;
  date_delivered: string | null;
  /** It stays after the destination has recovered. */
  last_error: string;
  date_failed: string | null;
  comment: string;
} & Identified &
  Created;

const path = '/api/v1/gatehouse/destinations/';

export const destinationResources = {
  destinations: {
    path,
    row: typed<DestinationRow>(),
    writeOnly: typed<{ url: string; secret: string; sends_earlier: boolean }>(),
    qualifierField: 'type_display',
    isGlobal: true,
  },
} as const;

export const destinationOperations = {
  testDestination: { method: 'POST', path: `${path}:id/test/`, changes: ['destinations'] },
} as const;
