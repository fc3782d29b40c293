import { keyOf } from '@contract/endpoints';
import { isObject, type Row, textOf } from '@contract/json';
import { fieldAt, type FieldMap } from '@contract/metadata';
import { isApiError } from '@store/apiError';
import type { Source } from '@store/client';
import type { Tools } from '../ui/useTools';
import type { FormValues } from './definition';

interface Saving {
  source: Source;
  original: Row;
  changes: FormValues;
  fields: FieldMap;
}

/** Saves a form's changes. When somebody else changed the same fields it asks first, and resolves false on a no. */
export async function saveChanges(
  { source, original, changes, fields }: Saving,
  { client, dialogs, t }: Tools,
): Promise<Row | false> {
  if (Object.keys(changes).length === 0) return original;
  const id = keyOf(source.resource, original);
  try {
    return await client.save(source, id, { original, changes });
  } catch (error) {
    if (!isApiError(error) || error.status !== 'edited' || !isObject(error.body)) throw error;
    const names = Object.entries(error.body).map(([path, theirs]) => {
      const { label = path, type } = fieldAt(fields, path) ?? {};
      // A relation's value is ids, which would tell the reader nothing.
      return type === 'field' ? label : t('pair', { name: label, value: textOf(theirs) || '–' });
    });
    const question = {
      title: t('form.editedQuestion'),
      body: t('form.editedWarning'),
      names,
      confirm: t('form.overwrite'),
      cancel: t('form.keepEditing'),
      isDangerous: true,
    };
    return (await dialogs.confirm(question)) && client.save(source, id, { original, changes, overwrite: true });
  }
}
