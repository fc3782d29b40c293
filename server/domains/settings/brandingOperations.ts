import type { Branding } from '@contract/endpoints/settings';
import { BRAND_IMAGES, type BrandImage, LARGEST_IMAGE_MEGABYTES } from '@contract/settings/branding';
import type { Json } from '@contract/api/json';
import { ALWAYS } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { Faults } from '../../engine/requests/errors';
import { clearable } from '../../engine/fields/clearable';
import { text } from '../../engine/fields/scalars';
import { describeFields } from '../../engine/requests/metadata';
import type { FieldChanges } from '../../engine/records/operationLog';
import { defineOperation, Reply, type Route } from '../../engine/requests/route';
import { anyone, superAdmin } from '../../engine/requests/rules';
import { readForm } from '../../engine/requests/uploads';
import { brandAddresses } from './branding';
import { PRODUCT_NAME, SETTING_FIELDS } from './categories';
import { logSettings, settingsOf, storeSettings } from './values';

const MEGABYTE = 1024 * 1024;

/** How each kind of file starts. The type that a browser declares is only the file's ending. */
const SIGNATURES: [type: string, start: RegExp][] = [
  ['image/png', /^\x89PNG\r\n/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8[79]a/],
  ['image/webp', /^RIFF.{4}WEBP/s],
  ['image/x-icon', /^\0\0\p{Cc}\0/u],
  ['image/svg+xml', /^(\xef\xbb\xbf)?\s*(?=<[?!s]).*<svg[\s>]/s],
];

/** An SVG that is opened by itself is a document, and must run nothing. */
const IMAGE_HEADERS = {
  'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox",
  'cache-control': 'public, max-age=31536000, immutable',
};

interface Upload {
  title?: string;
  images: { name: BrandImage; fileName: string; content: Buffer }[];
  /** Sent as an empty text. */
  cleared: BrandImage[];
}

async function readBranding(context: Context): Promise<Upload> {
  const form = await readForm(context, (BRAND_IMAGES.length * LARGEST_IMAGE_MEGABYTES + 1) * MEGABYTE);
  const title = form.get('login_title');
  const images: Upload['images'] = [];
  for (const name of BRAND_IMAGES) {
    const file = form.get(name);
    if (file && typeof file !== 'string')
      images.push({ name, fileName: file.name.slice(0, 128), content: Buffer.from(await file.arrayBuffer()) });
  }
  const cleared = BRAND_IMAGES.filter((name) => form.get(name) === '');
  return { title: typeof title === 'string' ? title : undefined, images, cleared };
}

const describeBranding = (context: Context): Branding => ({
  login_title: settingsOf(context).LOGIN_TITLE,
  ...brandAddresses(context),
});

function storeTitle(context: Context, title: string): FieldChanges {
  const old = settingsOf(context).LOGIN_TITLE;
  storeSettings(context, { LOGIN_TITLE: title });
  return title === old ? {} : { login_title: { old, new: title } };
}

function saveBranding(context: Context, { title, images, cleared }: Upload): Json {
  const faults = new Faults();
  const given =
    title === undefined ? title : faults.attempt('login_title', () => SETTING_FIELDS.LOGIN_TITLE.parse(title, context));
  const changes = given === undefined ? {} : storeTitle(context, given || PRODUCT_NAME);
  for (const { name, fileName, content } of images) {
    const [type] = SIGNATURES.find(([, start]) => start.test(content.toString('latin1', 0, 2048))) ?? [];
    if (!type) faults.add(name, context.t('branding.notImage'));
    if (content.length > LARGEST_IMAGE_MEGABYTES * MEGABYTE)
      faults.add(name, context.t('branding.tooLarge', { megabytes: LARGEST_IMAGE_MEGABYTES }));
    context.records('brandImages').erase({ name });
    context.records('brandImages').insert({ name, type, base64: content.toString('base64') });
    changes[name] = { old: '', new: fileName };
  }
  for (const name of cleared) {
    const old = brandAddresses(context)[name];
    if (old) changes[name] = { old, new: '' };
    context.records('brandImages').erase({ name });
  }
  faults.throwIfAny();
  logSettings(context, 'interface', changes);
  return describeBranding(context);
}

export const brandingOperations: Route[] = [
  defineOperation('branding', { rule: superAdmin, run: describeBranding }),
  defineOperation('brandingMetadata', {
    rule: superAdmin,
    run(context) {
      const images = Object.fromEntries(BRAND_IMAGES.map((name) => [name, clearable(text({ type: 'field' }))]));
      const described = describeFields({ login_title: SETTING_FIELDS.LOGIN_TITLE, ...images }, context);
      return { actions: { GET: described, PUT: described } };
    },
  }),
  defineOperation('saveBranding', { rule: superAdmin, takesUpload: true, prepare: readBranding, run: saveBranding }),
  defineOperation('restoreBranding', {
    rule: superAdmin,
    run(context) {
      const changes = storeTitle(context, PRODUCT_NAME);
      for (const [name, old] of Object.entries(brandAddresses(context))) if (old) changes[name] = { old, new: '' };
      context.records('brandImages').erase(ALWAYS);
      logSettings(context, 'interface', changes);
      return { success: context.t('branding.restored') };
    },
  }),
  defineOperation('brandImage', {
    rule: anyone,
    run(context) {
      const { type, base64 } = context.records('brandImages').get(context.parameter('id'));
      return new Reply(200, Buffer.from(base64, 'base64'), { contentType: type, headers: IMAGE_HEADERS });
    },
  }),
];
