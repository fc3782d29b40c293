import { errorText } from '@contract/api/errors';
import { isObject, type Json } from '@contract/api/json';
import type { AnswerOf } from '@contract/endpoints';
import type { Licence } from '@contract/endpoints/settings';
import { licenceDaysLeft } from '@contract/settings/licence';
import type { Context } from '../../engine/requests/context';
import { Invalid } from '../../engine/requests/errors';
import { integer, text } from '../../engine/fields/scalars';
import { nullable } from '../../engine/fields/structures';
import { parseFields } from '../../engine/records/input';
import { defineOperation, noContent, type Route } from '../../engine/requests/route';
import { superAdmin } from '../../engine/requests/rules';
import { readForm } from '../../engine/requests/uploads';
import { logSettings, settingsOf, storeSettings } from './values';

const LARGEST_FILE = 1024 * 1024;

const fields = {
  subscription_id: text({ max: 128 }),
  corporation: text({ required: true, max: 128 }),
  date_expired: text({
    required: true,
    max: 64,
    format: { test: (date) => licenceDaysLeft(date, 0) !== undefined, message: 'licence.date' },
  }),
  asset_count: nullable(integer()),
  edition: text({ max: 64 }),
};

export const hasImportedLicence = (context: Context): boolean => settingsOf(context).LICENCE.date_expired !== undefined;

export function isLicenceValid(context: Context): boolean {
  if (!hasImportedLicence(context)) return context.services.edition === 'enterprise';
  return (licenceDaysLeft(settingsOf(context).LICENCE.date_expired ?? '', context.request.time) ?? -1) >= 0;
}

function describeLicence(context: Context): Licence {
  const blank = { subscription_id: '', corporation: '', date_expired: null, asset_count: null, edition: '' };
  if (hasImportedLicence(context)) return { ...blank, ...settingsOf(context).LICENCE };
  return { ...blank, edition: context.t(isLicenceValid(context) ? 'licence.builtIn' : 'licence.community') };
}

function replaceLicence(context: Context, licence: Licence): void {
  const old = JSON.stringify(settingsOf(context).LICENCE);
  storeSettings(context, { LICENCE: licence });
  logSettings(context, 'licence', { LICENCE: { old, new: JSON.stringify(licence) } });
}

function parseJson(content: string): Json | undefined {
  try {
    return JSON.parse(content) as Json;
  } catch {
    return undefined;
  }
}

/** As on a core, a file that is refused gets a success code too, and `status` tells the two apart. */
function importLicence(context: Context, content: Json | undefined): AnswerOf<'importLicence'> {
  if (!isObject(content)) return { status: false, msg: context.t('licence.notJson') };
  try {
    replaceLicence(context, parseFields(fields, content, context));
    return { status: true, msg: context.t('licence.imported') };
  } catch (error) {
    if (!(error instanceof Invalid) || !isObject(error.body)) throw error;
    const faults = Object.entries(error.body).map(([name, fault]) => `${name}: ${errorText(fault)}`);
    return { status: false, msg: faults.join(' ') };
  }
}

export const licenceOperations: Route[] = [
  defineOperation('licence', { rule: superAdmin, run: describeLicence }),
  defineOperation('importLicence', {
    rule: superAdmin,
    takesUpload: true,
    async prepare(context) {
      const file = (await readForm(context, LARGEST_FILE)).get('file');
      return file instanceof Blob ? parseJson(await file.text()) : undefined;
    },
    run: importLicence,
  }),
  defineOperation('removeLicence', {
    rule: superAdmin,
    run(context) {
      if (hasImportedLicence(context)) replaceLicence(context, {});
      return noContent();
    },
  }),
];
