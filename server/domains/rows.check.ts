// Nothing runs this file. The compiler checks it, and fails when a line marked as a mistake is no longer one.

import { computed, countOf, displayOf, organisationFields } from '../engine/models/derived';
import { defineModel, defineView } from '../engine/models/model';
import type { Completing, SentBy } from '../engine/models/servedRows';
import type { Tables } from '../engine/models/tables';
import { defineOperation } from '../engine/requests/route';
import { admin } from '../engine/requests/rules';
import { assets } from './assets/assets';

declare const fields: Tables['labels'];

const label = { scope: 'org', fields, describe: false } as const;
const shown = { category_display: displayOf('category'), ...organisationFields };
const rules = { list: admin };

export const models = [
  defineModel('labels', { ...label, derived: { ...shown, asset_count: countOf('assets') } }),
  // @ts-expect-error a field of the row is missing
  defineModel('labels', { ...label, derived: shown }),
  // @ts-expect-error a derived value has the wrong type
  defineModel('labels', { ...label, derived: { ...shown, asset_count: computed(() => 'many') } }),
  // @ts-expect-error the row's id is a text
  defineModel('labels', { ...label, integerId: true, derived: { ...shown, asset_count: countOf('assets') } }),

  defineView('reviewAssets', assets, { rules, expose: ['id', 'hostname', 'ip'] }),
  // @ts-expect-error a field of the row is not exposed
  defineView('reviewAssets', assets, { rules, expose: ['id', 'hostname'] }),
  // @ts-expect-error an asset has no username
  defineView('reviewUsers', assets, { rules }),
];

export const storedType: Completing<{ name: string }, SentBy<'labels'>, 'labels'> = {};

// @ts-expect-error a stored field has the wrong type
export const wrongStoredType: Completing<{ name: number }, SentBy<'labels'>, 'labels'> = {};

// @ts-expect-error a hidden field is in no answer
export const hidden: Completing<{ prefix: string }, SentBy<'nodes'>, 'nodes'> = {};

// @ts-expect-error an answer of the wrong shape
export const answer = defineOperation('unreadTotal', { rule: admin, run: () => ({ count: 0 }) });
