import type { Json, Row } from '@contract/api/json';
import type { Context } from '../requests/context';
import { exposedFields, exposes, type ModelOf } from '../models/model';
import type { AnyRecord, TableName } from '../models/tables';

type Reader = readonly [name: string, read: (record: AnyRecord) => Json | undefined];

/** Returns what turns the model's records into their form on the wire. */
export function presenter<Sent = Row>(
  model: ModelOf<TableName, Sent>,
  context: Context,
): (record: AnyRecord) => NoInfer<Sent> {
  const mini = context.request.query.fields_size === 'mini' ? model.mini : undefined;
  const readers: Reader[] = [
    ['id', (record) => (model.integerId ? Number(record.id) : record.id)],
    ...Object.entries(exposedFields(model))
      .filter(([, field]) => !field.options.writeOnly && (field.column ?? field.link))
      .map(([name, field]): Reader => [name, (record) => field.present(record[name], context)]),
    ...Object.entries(model.derived ?? {}).map(([name, derived]): Reader => [
      name,
      (record) => derived.value?.(record, context, model),
    ]),
  ];
  const wanted = readers.filter(([name]) => exposes(model, name) && (!mini || name === 'id' || mini.includes(name)));
  // A copy keeps the fast layout, which an object loses when many keys are added one by one.
  const blank = Object.fromEntries(wanted.map(([name]): [string, Json | undefined] => [name, undefined]));
  return (record) => {
    const row = { ...blank };
    for (const [name, read] of wanted) row[name] = read(record);
    // The compiler has held the model's definition to this type.
    return row as Sent;
  };
}
