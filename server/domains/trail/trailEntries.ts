import { datetime, integer, text } from '../../engine/fields/scalars';
import { nullable } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';

/** The table alone. The trail reads and writes it as `Entry`s, which says what each column holds. */
const fields = {
  time: datetime(),
  kind: text(),
  action: text(),
  subject: text(),
  place: nullable(integer()),
  width: integer(),
  dated: datetime(),
  data: text(),
  digest: text(),
  link: text(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    trailEntries: typeof fields;
  }
}

export const trailEntries = defineModel('trailEntries', {
  scope: 'global',
  fields,
  integerId: true,
  indexes: [['kind', 'place']],
  describe: false,
});
