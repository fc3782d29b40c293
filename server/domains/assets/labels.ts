import { countOf, displayOf, organisationFields } from '../../engine/models/derived';
import { createdAt, recordName } from '../../engine/fields/common';
import { manyOf } from '../../engine/fields/relations';
import { boolean, choice, text } from '../../engine/fields/scalars';
import { nullable } from '../../engine/fields/structures';
import { defineLink, linkEnd } from '../../engine/models/link';
import { defineModel } from '../../engine/models/model';
import { admin, everyVerb } from '../../engine/requests/rules';

const fields = {
  name: recordName(),
  value: recordName(),
  category: choice('labelCategory', ['S', 'U'], { readOnly: true, default: 'U' }),
  assets: manyOf('assets', { through: 'labelAssets', own: 'label', other: 'asset' }),
  is_active: boolean({ default: true }),
  comment: nullable(text()),
  date_created: createdAt(),
};

const assetFields = { asset: linkEnd('assets'), label: linkEnd('labels') };

declare module '../../engine/models/tables' {
  interface Tables {
    labels: typeof fields;
    labelAssets: typeof assetFields;
  }
}

export const labels = defineModel('labels', {
  scope: 'org',
  fields,
  derived: { category_display: displayOf('category'), asset_count: countOf('assets'), ...organisationFields },
  unique: [['name', 'value']],
  search: ['name', 'value'],
  order: 'name,value',
  describe: ({ name, value }) => `${name}:${value}`,
  rules: everyVerb(admin),
});

export const labelAssets = defineLink('labelAssets', assetFields);
