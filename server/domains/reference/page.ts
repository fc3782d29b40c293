import { OPERATIONS } from '@contract/endpoints';
import type { Context } from '../../engine/requests/context';
import type { Reply } from '../../engine/requests/route';
import type { Translate } from '../../engine/requests/texts';
import { type Html, html } from '../../pages/html';
import { renderPage } from '../../pages/layout';
import { ERRORS } from './components';
import { type ApiDocument, type Content, nameIn, type Operation, type Schema } from './document';

function typeOf({ $ref, oneOf, items, type, nullable, properties }: Schema): Html {
  if ($ref) return html`<a href="#schema-${nameIn({ $ref })}">${nameIn({ $ref })}</a>`;
  if (oneOf) return html`${oneOf.map((each, place) => html`${place > 0 && ' | '}${typeOf(each)}`)}`;
  if (items) return html`${typeOf(items)}[]`;
  const parts = Object.entries(properties ?? {}).map(
    ([name, part], place) => html`${place > 0 && ', '}${name}: ${typeOf(part)}`,
  );
  return html`${parts.length > 0 ? html`{ ${parts} }` : (type ?? 'any')}${nullable && ' | null'}`;
}

function limitsOf({ minimum, maximum, maxLength }: Schema, t: Translate): string | undefined {
  if (maxLength) return t('reference.maxLength', { max: maxLength });
  return minimum === undefined && maximum === undefined ? undefined : `${minimum ?? ''}…${maximum ?? ''}`;
}

function row(name: string, type: Html | string, notes: readonly (string | false | undefined)[]): Html {
  return html`<tr>
    <th scope="row">${name}</th>
    <td>${type}</td>
    <td>${notes.filter(Boolean).join(' · ')}</td>
  </tr>`;
}

function fieldRows({ properties = {}, required = [] }: Schema, t: Translate): Html[] {
  return Object.entries(properties).map(([name, field]) =>
    row(name, typeOf(field), [
      field.title,
      required.includes(name) && t('reference.required'),
      limitsOf(field, t),
      field.description ?? field.items?.description,
    ]),
  );
}

function table(caption: string, rows: readonly Html[]): Html | false {
  return (
    rows.length > 0 &&
    html`<table>
      <caption>
        ${caption}
      </caption>
      ${rows}
    </table>`
  );
}

function bodyRows(content: Content, t: Translate): Html[] {
  return Object.entries(content).flatMap(([type, { schema }]) =>
    schema.properties ? fieldRows(schema, t) : row(type, typeOf(schema), []),
  );
}

function operationPart(method: string, path: string, operation: Operation, api: ApiDocument, t: Translate): Html {
  const parameters = operation.parameters
    .flatMap((each) => ('$ref' in each ? (api.components.parameters[nameIn(each)] ?? []) : each))
    .filter((parameter) => parameter.in !== 'header')
    .map(({ name, schema, required, description }) =>
      row(name, typeOf(schema), [required && t('reference.required'), description, schema.enum?.join(', ')]),
    );
  const answers = Object.entries(operation.responses).flatMap(([status, answer]) => {
    if ('$ref' in answer) return [];
    const [[type, { schema = {} } = {}] = []] = Object.entries(answer.content ?? {});
    return row(status, type === 'application/json' ? typeOf(schema) : (type ?? ''), [answer.description]);
  });
  return html`<details>
    <summary><b>${method.toUpperCase()}</b> <samp>${path}</samp> <span>${operation.summary}</span></summary>
    ${table(t('reference.parameters'), parameters)}
    ${table(t('reference.body'), bodyRows(operation.requestBody?.content ?? {}, t))}
    ${table(t('reference.answer'), answers)}
  </details>`;
}

function generalPart({ info, components }: ApiDocument, t: Translate): Html {
  const schemes = Object.entries(components.securitySchemes).map(([name, each]) =>
    row(name, each.scheme ?? each.name ?? '', [each.description]),
  );
  const headers = Object.values(components.parameters)
    .filter((parameter) => parameter.in === 'header')
    .map(({ name, description }) => row(name, 'string', [description]));
  const errors = Object.entries(ERRORS).map(([status, name]) => {
    const answer = components.responses[name];
    return row(status, typeOf(answer?.content?.['application/json']?.schema ?? {}), [answer?.description]);
  });
  const { path } = OPERATIONS.apiDescription;
  return html`<p>${info.description}</p>
    <p>OpenAPI: <a href="${path}">${path}</a></p>
    ${table(t('reference.signIn'), schemes)} ${table(t('reference.headers'), headers)}
    ${table(t('reference.errors'), errors)}`;
}

/** Plain HTML with no script, so it needs no other site and no exception to the content security policy. */
export function renderReference(api: ApiDocument, context: Context): Reply {
  const { t } = context;
  const areas = new Map<string, Html[]>();
  for (const [path, operations] of Object.entries(api.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      const [area] = operation.tags;
      areas.set(area, [...(areas.get(area) ?? []), operationPart(method, path, operation, api, t)]);
    }
  }
  const schemas = Object.entries(api.components.schemas).map(
    ([name, schema]) =>
      html`<section id="schema-${name}">
        ${table(name, schema.properties ? fieldRows(schema, t) : [row(name, typeOf(schema), [schema.description])])}
      </section>`,
  );
  const intro = html`<article>
    ${generalPart(api, t)}
    <nav>
      ${[...areas.keys()].map((area) => html`<a href="#${area}">${area}</a>`)}
      <a href="#schemas">${t('reference.schemas')}</a>
    </nav>
    ${[...areas].map(
      ([area, parts]) =>
        html`<h2 id="${area}">${area}</h2>
          ${parts}`,
    )}
    <h2 id="schemas">${t('reference.schemas')}</h2>
    ${schemas}
  </article>`;
  return renderPage(context, { title: t('reference.title'), intro });
}
