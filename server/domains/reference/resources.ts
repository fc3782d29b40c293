import { exposedFields, type Model } from '../../engine/models/model';
import { filtersOf, NEGATION } from '../../engine/queries/filters';
import type { Context } from '../../engine/requests/context';
import { findLabel } from '../../engine/requests/metadata';
import type { Route } from '../../engine/requests/route';
import { findName } from '../../engine/requests/texts';
import { SHARED_FILTERS } from './components';
import { asJson, BYTES, listOf, type Operation, type Parameter, referTo, type Schema, TEXT } from './document';
import { schemaOfField, schemaOfInput, schemaOfRow } from './schemas';

export const schemaName = ({ name }: Model): string => name.charAt(0).toUpperCase() + name.slice(1);

export function schemasOf(model: Model, context: Context): Record<string, Schema> {
  const name = schemaName(model);
  const input = schemaOfInput(exposedFields(model), context, model.tableName);
  const changes = { type: 'object', properties: { id: {}, ...input.properties } } satisfies Schema;
  const may = (verb: 'create' | 'update'): boolean => model.rules?.[verb]?.allows(context) ?? false;
  return {
    [name]: schemaOfRow(model, context),
    ...((may('create') || may('update')) && { [`${name}Input`]: input }),
    ...(may('update') && { [`${name}Changes`]: changes }),
  };
}

function filterParameters(model: Model, context: Context): Operation['parameters'] {
  const keys = [...filtersOf(model).keys()].filter((key) => !key.endsWith(NEGATION));
  return keys.map((name) => {
    if (SHARED_FILTERS.some((shared) => shared === name)) return referTo('parameters', name);
    const field = model.filters?.[name] ? undefined : model.fields[name];
    const { type = 'string', description } = field ? schemaOfField(field, 'read', context) : TEXT;
    const words = [findLabel(name, context, model.tableName), description].filter(Boolean);
    return { name, in: 'query', description: words.join(' – ') || undefined, schema: { type } };
  });
}

function orderParameters(model: Model, { t }: Context): Parameter[] {
  const sortable = Object.entries(exposedFields(model)).filter(([, { options, column }]) => options.order && column);
  const description = t('reference.order', { fields: sortable.map(([name]) => name).join(', ') });
  return sortable.length > 0 ? [{ name: 'order', in: 'query', description, schema: TEXT }] : [];
}

function pageOf(row: Schema): Schema {
  const link: Schema = { ...TEXT, nullable: true };
  return {
    type: 'object',
    required: ['count', 'results'],
    properties: { count: { type: 'integer' }, next: link, previous: link, results: listOf(row) },
  };
}

type Verb = 'list' | 'create' | 'updateMany' | 'deleteMany' | 'read' | 'replace' | 'update' | 'delete';

const VERBS: Record<'many' | 'one', Partial<Record<Route['method'], Verb>>> = {
  many: { GET: 'list', POST: 'create', PATCH: 'updateMany', DELETE: 'deleteMany' },
  one: { GET: 'read', PUT: 'replace', PATCH: 'update', DELETE: 'delete' },
};

/** One of the routes that a model's rules call for. Undefined for OPTIONS, which says what this description says. */
export function describeResourceRoute(
  model: Model,
  { method, path }: Route,
  context: Context,
): Omit<Operation, 'tags'> | undefined {
  const { t, request } = context;
  const verb = VERBS[path.endsWith(':id/') ? 'one' : 'many'][method];
  if (!verb) return undefined;
  const name = schemaName(model);
  const row = referTo('schemas', name);
  const input = referTo('schemas', `${name}Input`);
  const changes = referTo('schemas', `${name}Changes`);
  const giving = (schema: Schema, status = 200): Pick<Operation, 'responses'> => ({
    responses: { [status]: { description: t('reference.success'), content: asJson(schema) } },
  });
  const taking = (schema: Schema): Pick<Operation, 'requestBody'> => ({ requestBody: { content: asJson(schema) } });
  const deleting = { responses: { 204: { description: t('reference.success') } } };
  const details: Record<Verb, () => Pick<Operation, 'responses'> & Partial<Operation>> = {
    list: () => ({
      parameters: [
        ...['limit', 'offset', 'format'].map((key) => referTo('parameters', key)),
        ...orderParameters(model, context),
        ...filterParameters(model, context),
      ],
      responses: {
        200: {
          description: t('reference.page'),
          content: { ...asJson({ oneOf: [pageOf(row), listOf(row)] }), 'text/csv': { schema: BYTES } },
        },
      },
    }),
    create: () => ({ ...taking({ oneOf: [input, listOf(input)] }), ...giving({ oneOf: [row, listOf(row)] }, 201) }),
    updateMany: () => ({ ...taking(listOf(changes)), ...giving(listOf(row)) }),
    deleteMany: () => ({ parameters: filterParameters(model, context), ...deleting }),
    read: () => giving(row),
    replace: () => ({ ...taking(input), ...giving(row) }),
    update: () => ({ ...taking(changes), ...giving(row) }),
    delete: () => deleting,
  };
  const noun =
    findName(request.language, 'models', model.name) ?? findName(request.language, 'models', model.tableName);
  return {
    operationId: `${model.name}_${verb}`,
    summary: t(`reference.verb.${verb}`, { name: noun ?? name }),
    parameters: [],
    ...details[verb](),
  };
}
