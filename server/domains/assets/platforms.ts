import type { Context } from '../../engine/requests/context';
import { forbidden } from '../../engine/requests/errors';
import { recordName } from '../../engine/fields/common';
import { boolean, choice, text } from '../../engine/fields/scalars';
import { dictionary, nullable } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';
import { admin, everyVerb, superAdmin } from '../../engine/requests/rules';
import type { Values } from '../../engine/models/tables';
import { countEverywhere } from '../common/beyondScope';

const fields = {
  name: recordName({
    type: 'slug',
    max: 50,
    format: { test: (name) => /^[\p{L}\d_-]+$/u.test(name), message: 'invalid.slug' },
  }),
  base: choice('platformBase', ['Linux', 'Unix', 'MacOS', 'BSD', 'Windows', 'Other'], { filter: true }),
  charset: choice('charset', ['utf8', 'gbk']),
  internal: boolean({ readOnly: true }),
  meta: dictionary(),
  comment: nullable(text()),
};

declare module '../../engine/models/tables' {
  interface Tables {
    platforms: typeof fields;
  }
}

const BUILT_IN: Values<'platforms'>[] = [
  { name: 'Linux', base: 'Linux' },
  { name: 'Unix', base: 'Unix' },
  { name: 'MacOS', base: 'MacOS' },
  { name: 'BSD', base: 'BSD' },
  { name: 'Windows', base: 'Windows' },
  { name: 'Windows2016', base: 'Windows', meta: { security: 'tls' } },
  { name: 'Other', base: 'Other' },
];

export function createBuiltInPlatforms(context: Context): void {
  for (const platform of BUILT_IN) context.records('platforms').insert({ ...platform, internal: true });
}

export const platforms = defineModel('platforms', {
  scope: 'global',
  fields,
  integerId: true,
  unique: [['name']],
  search: ['name'],
  describe: ({ name }) => name,
  rules: { ...everyVerb(superAdmin), read: admin },
  check({ existing }, { t }) {
    if (existing?.internal) throw forbidden(t('platform.builtIn'));
    return undefined;
  },
  removing({ id, internal }, context) {
    if (internal) throw forbidden(context.t('platform.builtIn'));
    const count = countEverywhere(context, 'assets', { platform: id });
    if (count > 0) throw forbidden(context.t('platform.inUse', { count }));
  },
});
