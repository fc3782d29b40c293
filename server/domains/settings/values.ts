import type { Context } from '../../engine/requests/context';
import type { SqlValue } from '../../storage/database';
import { type Column, type Fields, startingValue, type ValueOf } from '../../engine/fields/field';
import { text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import { type FieldChanges, logOperation } from '../../engine/records/operationLog';
import { SETTING_FIELDS } from './categories';

export type Settings = { [Name in keyof typeof SETTING_FIELDS]: ValueOf<(typeof SETTING_FIELDS)[Name]> };

const fields = { name: text(), json: text() };

declare module '../../engine/models/tables' {
  interface Tables {
    settings: typeof fields;
  }
}

/** One row for each setting that has been saved. */
export const settings = defineModel('settings', { scope: 'global', fields, unique: [['name']], describe: false });

/** What encrypts the setting, if it is a secret. */
function sealing(name: string): Column<unknown> | undefined {
  const field = (SETTING_FIELDS as Fields)[name];
  return field?.secret ? field.column : undefined;
}

export function settingsOf(context: Context): Settings {
  return context.rememberAbout(settings, 'all', () => {
    const stored = context
      .records('settings')
      .all()
      .map(({ name, json }): [string, unknown] => {
        const value = JSON.parse(json) as SqlValue;
        return [name, sealing(name)?.decode(value, context) ?? value];
      });
    const defaults = Object.entries(SETTING_FIELDS).map(([name, field]): [string, unknown] => [
      name,
      startingValue(field, context),
    ]);
    return Object.fromEntries([...defaults, ...stored]) as Settings;
  });
}

export function storeSettings(context: Context, changes: Partial<Settings>): void {
  const records = context.records('settings');
  for (const [name, value] of Object.entries(changes)) {
    records.erase({ name });
    records.insert({ name, json: JSON.stringify(sealing(name)?.encode(value, context) ?? value) });
  }
}

/** `part` names the category or page in the log. */
export function logSettings(context: Context, part: string, changes: FieldChanges): void {
  if (Object.keys(changes).length === 0) return;
  const record = { id: part, org_id: context.organisationId };
  logOperation(context, { ...settings, describe: () => part }, 'update', record, changes);
}

export const hasMail = (context: Context): boolean => settingsOf(context).EMAIL_HOST !== '';
