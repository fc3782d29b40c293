import { isList, isObject, type Json } from './json';

/** The message in an error body, where it has one of its own. */
export function serverMessage(body: Json | undefined): string | undefined {
  if (!isObject(body)) return undefined;
  const message = body.error || body.msg || body.detail;
  return message ? errorText(message) : undefined;
}

/** Every message in a nest of field errors, as one text. */
export function errorText(errors: Json | undefined): string {
  if (errors === undefined || errors === null) return '';
  if (typeof errors !== 'object') return String(errors);
  return [...new Set((isList(errors) ? errors : Object.values(errors)).map(errorText))].filter(Boolean).join('; ');
}
