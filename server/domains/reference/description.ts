import { VERSION } from '@contract/api/version';
import { OPERATIONS } from '@contract/endpoints';
import type { Context } from '../../engine/requests/context';
import { findLabel } from '../../engine/requests/metadata';
import { resourceRoutes } from '../../engine/requests/resourceRoutes';
import type { Route } from '../../engine/requests/route';
import { PRODUCT_NAME } from '../settings/categories';
import { ERRORS, sharedComponents } from './components';
import { type ApiDocument, asJson, BYTES, type Operation, type Parameter, referTo, TEXT } from './document';
import { describeResourceRoute, schemasOf } from './resources';
import { schemaOfField, schemaOfInput } from './schemas';

const USERS_CREDENTIALS: ApiDocument['security'] = [{ token: [] }, { apiKey: [] }, { browser: [] }];

const OPERATION_NAMES = new Map(Object.entries(OPERATIONS).map(([name, { method, path }]) => [method + path, name]));

const wordsOf = (path: string): string[] => path.replace('/api/v1/', '').match(/\w+/g) ?? [];

/** Any other call. Its body and query are described where it says what it `takes`. */
function describeOperation(route: Route, context: Context): Omit<Operation, 'tags'> {
  const { method, path, takes = {}, gives, takesUpload } = route;
  const operationId = OPERATION_NAMES.get(method + path) ?? [method.toLowerCase(), ...wordsOf(path)].join('_');
  const parameters = Object.entries(takes.query ?? {}).map(([name, field]): Parameter => ({
    name,
    in: 'query',
    required: field.options.required,
    description: findLabel(name, context),
    schema: schemaOfField(field, 'write', context),
  }));
  const body = takesUpload
    ? { '*/*': { schema: BYTES } }
    : asJson(takes.body ? schemaOfInput(takes.body, context) : {});
  const content = gives ? { [gives]: { schema: BYTES } } : asJson({});
  return {
    operationId,
    summary: operationId,
    parameters,
    requestBody: method.startsWith('P') ? { content: body } : undefined,
    responses: { '2XX': { description: context.t('reference.success'), content } },
  };
}

/** Adds what follows from the route's path and rule. */
function completed(own: Omit<Operation, 'tags'>, { path, rule }: Route): Operation {
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name = '']): Parameter => ({
    name,
    in: 'path',
    required: true,
    schema: TEXT,
  }));
  const headers = rule.kind === 'organisation' ? ['organisation', 'zone'] : ['zone'];
  const isPublic = rule.kind === 'public';
  const errors = Object.entries(ERRORS).filter(([status]) => !isPublic || !['401', '403'].includes(status));
  return {
    ...own,
    tags: [wordsOf(path)[0] ?? ''],
    parameters: [...inPath, ...own.parameters, ...headers.map((name) => referTo('parameters', name))],
    responses: {
      ...own.responses,
      ...Object.fromEntries(errors.map(([status, name]) => [status, referTo('responses', name)])),
    },
    security: isPublic ? [] : rule.acceptsToken && [...USERS_CREDENTIALS, { metricsToken: [] }],
  };
}

/** What the caller may call in this organisation, and nothing of the rest. */
export function describeApi(context: Context): ApiDocument {
  const { services, t } = context;
  const components = sharedComponents(t);
  const paths: ApiDocument['paths'] = {};
  const isListed = (route: Route): boolean =>
    route.path.startsWith('/api/v1/') && !route.open && route.rule.allows(context);
  const add = (route: Route, own: Omit<Operation, 'tags'> | undefined): void => {
    if (own) (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {})[route.method.toLowerCase()] = completed(own, route);
  };
  for (const model of services.models.values()) {
    const routes = resourceRoutes(model).filter(isListed);
    if (routes.length > 0) Object.assign(components.schemas, schemasOf(model, context));
    for (const route of routes) add(route, describeResourceRoute(model, route, context));
  }
  for (const route of services.domains.flatMap(({ routes = [] }) => routes).filter(isListed))
    add(route, describeOperation(route, context));
  return {
    openapi: '3.0.3',
    info: { title: `${PRODUCT_NAME} API`, version: VERSION, description: t('reference.introduction') },
    servers: [{ url: '/' }],
    security: USERS_CREDENTIALS,
    paths: Object.fromEntries(Object.entries(paths).sort(([left], [right]) => (left < right ? -1 : 1))),
    components,
  };
}
