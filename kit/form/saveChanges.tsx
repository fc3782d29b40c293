import { type Answering, keyOf } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import { isObject, type Row, valueText } from '@contract/api/json';
import { fieldAt, type FieldMap } from '@contract/api/metadata';
import { isApiError } from '@store/apiError';
import { judgeChanges, writeAndMakeSure } from '@store/lostAnswers';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { refuseContested } from '@store/resourceRequests';
import type { Source } from '@store/send';
import type { Tools } from '../ui/useTools';
import type { FormValues } from './definition';
import { nest } from './fields';

interface Saving {
  original: Row;
  changes: FormValues;
  fields: FieldMap;
}

/** When somebody else changed the same fields it asks first, and resolves false on a no. */
async function saveAsking(
  { original, changes, fields }: Saving,
  { dialogs, t }: Tools,
  save: (overwrite: boolean) => Promise<Row | false>,
): Promise<Row | false> {
  if (Object.keys(changes).length === 0) return original;
  try {
    return await save(false);
  } catch (error) {
    if (!isApiError(error) || error.status !== 'edited' || !isObject(error.body)) throw error;
    const names = Object.entries(error.body).map(([path, theirs]) => {
      const { label = path, type, choices } = fieldAt(fields, path) ?? {};
      const value = choices?.find((choice) => choice.value === theirs)?.display_name ?? valueText(theirs);
      // A relation's value is ids, which would tell the reader nothing.
      return type === 'field' ? label : t('pair', { name: label, value: value || '–' });
    });
    const question = {
      title: t('form.editedQuestion'),
      body: t('form.editedWarning'),
      names,
      confirm: t('form.overwrite'),
      cancel: t('form.keepEditing'),
      isDangerous: true,
    };
    return (await dialogs.confirm(question)) && save(true);
  }
}

/** Saves a form's changes to a record. Resolves false when the user calls that off. */
export function saveChanges({ source, ...saving }: Saving & { source: Source }, tools: Tools): Promise<Row | false> {
  const { original, changes } = saving;
  const id = keyOf(source.resource, original);
  return saveAsking(saving, tools, (overwrite) =>
    tools.send(resourceApi(source.resource).save, { parameters: source.parameters, id, original, changes, overwrite }),
  );
}

/** Where values that are no record are saved, such as a category of settings. */
export interface Destination {
  /** It is sent the changed values. */
  operation: Answering<Row>;
  /** Gives the present values. Without it nothing is compared, before the save or after a lost answer. */
  readWith?: Answering<Row>;
  parameters?: Parameters;
  /** For a server that needs more than the changes. What is added comes from `current`, as the form's may be old. */
  toBody?: (changes: FormValues, current: Row) => FormValues | FormData;
  /** Asks before changes that have grave effects. A no calls the save off. */
  confirm?: (changes: FormValues, current: Row, tools: Tools) => Promise<boolean>;
}

/** The same through an operation. */
export function saveThrough(destination: Destination, saving: Saving, tools: Tools): Promise<Row | false> {
  const { operation, readWith, parameters, toBody, confirm } = destination;
  const { original, changes } = saving;
  const write = (current: Row): Promise<Row> => {
    const body = toBody?.(changes, current) ?? changes;
    return tools.send(operationApi(operation), { parameters, body: body instanceof FormData ? body : nest(body) });
  };
  return saveAsking(saving, tools, async (overwrite) => {
    const read = readWith && ((): Promise<Row> => tools.send(operationApi(readWith), { parameters }));
    const current = read ? await read() : original;
    refuseContested({ original, changes, overwrite }, current);
    if (confirm && !(await confirm(changes, current, tools))) return false;
    if (!read) return write(original);
    return writeAndMakeSure(
      () => write(current),
      async () => judgeChanges(changes, current, await read()),
    );
  });
}
