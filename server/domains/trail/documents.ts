import type { JsonObject } from '@contract/api/json';
import { actorName } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { isSignedBy, signingKeyOf } from './signing';

const FORMAT = 'gatehouse-document-1';

/** The signature is the last member, and covers every byte of the file but its own line. */
const SIGNATURE = /,\n {2}"signature": "([\w-]{86})"\n\}\n$/;

export interface Draft<Content = JsonObject> {
  /** For programs, such as `offboarding`. */
  kind: string;
  /** What `gatehouse verify` prints of it. */
  title: string;
  summary?: readonly string[];
  content: Content;
}

export interface SignedDocument<Content = JsonObject> extends Draft<Content> {
  format: typeof FORMAT;
  key: string;
  created: string;
  created_by: string;
}

/** The text of a JSON file that `gatehouse verify FILE` checks. Hand it on unchanged, byte for byte. */
export function signDocument<Content>(
  context: Context,
  { kind, title, summary = [], content }: Draft<Content>,
): string {
  const key = signingKeyOf(context.services.vault);
  const document: SignedDocument<Content> = {
    format: FORMAT,
    key: key.publicKey,
    kind,
    title,
    summary,
    created: new Date(context.request.time).toISOString(),
    created_by: actorName(context),
    content,
  };
  const text = JSON.stringify(document, null, 2);
  return `${text.slice(0, -'\n}'.length)},\n  "signature": "${key.sign(text)}"\n}\n`;
}

/** Throws unless the key that it names has signed it. Whose key that is, the reader has to check. */
export function readSignedDocument<Content = JsonObject>(file: string): SignedDocument<Content> {
  const found = SIGNATURE.exec(file);
  if (!found?.[1]) throw new Error('its signature was removed, or it was saved again in another layout');
  const text = `${file.slice(0, found.index)}\n}`;
  const key = /"key": "([\w-]+)"/.exec(text)?.[1] ?? '';
  // The last character of a signature has bits to spare, which a decoder ignores.
  const isCanonical = Buffer.from(found[1], 'base64url').toString('base64url') === found[1];
  if (!isCanonical || !isSignedBy(key, text, found[1])) throw new Error('it was changed: the signature does not match');
  const document = JSON.parse(text) as SignedDocument<Content>;
  // Of two keys in one text, the one that is printed must be the one that signed.
  if (document.format !== FORMAT || document.key !== key)
    throw new Error('it is of a form that this release does not know');
  return document;
}
