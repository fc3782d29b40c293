import { countOf, organisationFields } from '../../engine/models/derived';
import { createdAt, createdBy, recordName } from '../../engine/fields/common';
import { manyOf } from '../../engine/fields/relations';
import { text } from '../../engine/fields/scalars';
import { defineLink, linkEnd } from '../../engine/models/link';
import { defineModel } from '../../engine/models/model';
import { admin, everyVerb } from '../../engine/requests/rules';

const fields = {
  name: recordName(),
  users: manyOf('users', { through: 'groupMembers', own: 'usergroup', other: 'user' }),
  comment: text(),
  date_created: createdAt(),
  created_by: createdBy(),
};

const memberFields = { user: linkEnd('users'), usergroup: linkEnd('groups') };

declare module '../../engine/models/tables' {
  interface Tables {
    groups: typeof fields;
    groupMembers: typeof memberFields;
  }
}

export const groups = defineModel('groups', {
  scope: 'org',
  fields,
  derived: { users_amount: countOf('users'), ...organisationFields },
  unique: [['name']],
  mini: ['name'],
  search: ['name', 'comment'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(admin),
});

export const groupMembers = defineLink('groupMembers', memberFields, { rule: admin });
