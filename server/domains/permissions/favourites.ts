import { allOf, equals } from '../../engine/conditions';
import { invalidField } from '../../engine/errors';
import { owner } from '../../engine/fields/common';
import { acrossOrganisations } from '../../engine/fields/relations';
import { linkEnd } from '../../engine/link';
import { defineModel } from '../../engine/model';
import { signedIn } from '../../engine/rules';
import { Reach } from './reach';

const fields = { owner: owner(), asset: acrossOrganisations(linkEnd('assets')) };

declare module '../../engine/tables' {
  interface Tables {
    favourites: typeof fields;
  }
}

export const favourites = defineModel('favourites', {
  scope: 'owner',
  fields,
  unique: [['owner', 'asset']],
  ignoreDuplicates: true,
  deleteBy: [['asset']],
  describe: false,
  rules: { list: signedIn, create: signedIn, delete: signedIn },
  check({ record: { asset } }, context) {
    const reach = Reach.ofCaller(context);
    if (reach.context.records('assets').count(allOf([reach.assets, equals('assets.id', asset)])) === 0) {
      throw invalidField('asset', context.t('invalid.reference', { value: asset }));
    }
    return undefined;
  },
});
