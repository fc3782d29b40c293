import { BRAND_IMAGES, type BrandImage } from '@contract/settings/branding';
import { OPERATIONS } from '@contract/endpoints';
import { buildUrl } from '@contract/api/http';
import type { Context } from '../../engine/requests/context';
import { text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';

const fields = { name: text(), type: text(), base64: text() };

declare module '../../engine/models/tables' {
  interface Tables {
    brandImages: typeof fields;
  }
}

/** Apart from the settings, which nearly every request reads. */
export const brandImages = defineModel('brandImages', { scope: 'global', fields, unique: [['name']], describe: false });

/** Each upload has a new address, so browsers may keep an image for good. An empty one means the built-in mark. */
export function brandAddresses(context: Context): Record<BrandImage, string> {
  const addressOf = (name: BrandImage): string => {
    const [id] = context.records('brandImages').ids({ name });
    return id ? buildUrl(OPERATIONS.brandImage.path, { id }) : '';
  };
  return Object.fromEntries(BRAND_IMAGES.map((name) => [name, addressOf(name)])) as Record<BrandImage, string>;
}
