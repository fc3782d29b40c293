import { allOf, equals } from '../../engine/queries/conditions';
import { invalidField } from '../../engine/requests/errors';
import { owner } from '../../engine/fields/common';
import { acrossOrganisations } from '../../engine/fields/relations';
import { linkEnd } from '../../engine/models/link';
import { defineModel } from '../../engine/models/model';
import { signedIn } from '../../engine/requests/rules';
import { GrantedAccess } from './grantedAccess';

const fields = { owner: owner(), asset: acrossOrganisations(linkEnd('assets')) };

declare module '../../engine/models/tables' {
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
    const access = GrantedAccess.ofCaller(context);
    if (access.context.records('assets').count(allOf([access.assets, equals('assets.id', asset)])) === 0) {
      throw invalidField('asset', context.t('invalid.reference', { value: asset }));
    }
    return undefined;
  },
});
