import { randomUUID } from 'node:crypto';

import { OPERATIONS } from '@contract/endpoints';
import type { Json } from '@contract/api/json';
import type { Context } from '../../engine/requests/context';
import { notFound, unavailable } from '../../engine/requests/errors';
import type { Fields } from '../../engine/fields/field';
import { parseFields } from '../../engine/records/input';
import { describeFields } from '../../engine/requests/metadata';
import { changedFields } from '../../engine/records/operationLog';
import { defineOperation, type Handler, type Route } from '../../engine/requests/route';
import { superAdmin } from '../../engine/requests/rules';
import { choiceName } from '../../engine/requests/texts';
import { announce } from '../../engine/work/events';
import { CATEGORIES } from './categories';
import { checkTogether } from './checks';
import { logSettings, type Settings, settings, settingsOf, storeSettings } from './values';

declare module '../../engine/work/events' {
  interface DomainEvents {
    settingsSaved: { category: string };
  }
}

const SMS_PROVIDERS = ['alibaba', 'tencent'];
const CHAT_PROVIDERS = ['wecom', 'dingtalk', 'feishu'];

function requestedCategory({ request, t }: Context): { name: string; fields: Fields } {
  const name = request.query.category || 'basic';
  const fields = new Map<string, Fields>(Object.entries(CATEGORIES)).get(name);
  if (!fields) throw unavailable(t('setting.noCategory', { name }));
  return { name, fields };
}

function readCategory(context: Context): Json {
  const values: Record<string, unknown> = settingsOf(context);
  return Object.fromEntries(
    Object.entries(requestedCategory(context).fields)
      .filter(([, field]) => !field.secret)
      .map(([name, field]) => [name, field.present(values[name], context)]),
  );
}

/** Settings that the body omits stay as they are, also in a PUT. */
const save: Handler = {
  rule: superAdmin,
  run(context) {
    const { name, fields } = requestedCategory(context);
    const { body, method, time } = context.request;
    const current = settingsOf(context);
    const values = parseFields(fields, body, context, { current, partial: method === 'PATCH' }) as Partial<Settings>;
    checkTogether(values, { ...current, ...values }, context);
    const record = { ...current, id: name, org_id: context.organisationId };
    const changes = changedFields({ ...settings, fields }, record, values, context);
    if (Object.keys(changes).some((changed) => changed.startsWith('AUTH_LDAP_SYNC_'))) values.LDAP_LAST_SYNC = time;
    // A new id shows the announcement again to those who had closed it.
    if (values.ANNOUNCEMENT) values.ANNOUNCEMENT.ID = randomUUID();
    // Links in mails must not follow the Host header of whoever asks for one, so the admin's own address is kept.
    storeSettings(context, { SITE_URL: current.SITE_URL, ...values });
    logSettings(context, name, changes);
    announce(context, 'settingsSaved', { category: name });
    return readCategory(context);
  },
};

export const settingsOperations: Route[] = [
  defineOperation('settings', { rule: superAdmin, run: readCategory }),
  defineOperation('settingsMetadata', {
    rule: superAdmin,
    run(context) {
      const described = describeFields(requestedCategory(context).fields, context);
      return { actions: { GET: described, PUT: described, PATCH: described } };
    },
  }),
  defineOperation('saveSettings', save),
  { ...save, method: 'PUT', path: OPERATIONS.saveSettings.path },
  defineOperation('smsBackends', {
    rule: superAdmin,
    run: ({ request }) =>
      SMS_PROVIDERS.map((name) => ({ name, label: choiceName(request.language, 'smsBackend', name) })),
  }),
  defineOperation('testProvider', {
    rule: superAdmin,
    run(context) {
      const provider = context.parameter('provider');
      if (SMS_PROVIDERS.includes(provider)) throw unavailable(context.t('setting.noSms'));
      throw CHAT_PROVIDERS.includes(provider) ? unavailable(context.t('setting.noChat')) : notFound(context.t);
    },
  }),
];
