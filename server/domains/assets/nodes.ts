import { equals } from '../../engine/queries/conditions';
import { computed, organisationFields } from '../../engine/models/derived';
import { invalidField, Refusal } from '../../engine/requests/errors';
import { integer, text } from '../../engine/fields/scalars';
import { defineLink, linkEnd } from '../../engine/models/link';
import { defineModel } from '../../engine/models/model';
import { admin, everyVerb } from '../../engine/requests/rules';
import { inheritAccounts } from './inheriting';
import {
  ensureNodePath,
  isUnderNode,
  isWithin,
  pathAfterRename,
  placeUnder,
  renameNode,
  rootNodeOf,
} from './nodePaths';
import { placements, subtreeTotals } from './placements';

export const nodeName = text({
  filter: true,
  order: true,
  format: { test: (name) => !name.includes('/'), message: 'invalid.slash' },
});

const LONGEST_NAME = 128;

const fields = {
  key: text({ readOnly: true, filter: true }),
  value: nodeName,
  full_value: text({ max: 4096, order: true }),
  parent_key: text({ hidden: true }),
  prefix: text({ hidden: true }),
  last_child_number: integer({ hidden: true }),
};

const assetFields = { asset: linkEnd('assets'), node: linkEnd('nodes') };

declare module '../../engine/models/tables' {
  interface Tables {
    nodes: typeof fields;
    nodeAssets: typeof assetFields;
  }
}

export const nodes = defineModel('nodes', {
  scope: 'org',
  fields,
  derived: { name: computed(({ value }) => value), ...organisationFields },
  filters: { id: (id) => equals('nodes.id', id) },
  unique: [['parent_key', 'value']],
  indexes: [['prefix'], ['key'], ['parent_key'], ['org_id', 'full_value']],
  search: ['full_value'],
  order: 'full_value',
  describe: (node) => node.full_value,
  rules: everyVerb(admin),
  check({ existing, record, values }, context) {
    const names = record.full_value.split('/').filter(Boolean);
    const value = record.value || (existing ? '' : (names.at(-1) ?? ''));
    if (!value) throw invalidField('value', context.t('invalid.required'));
    if (value.length > LONGEST_NAME) throw invalidField('value', context.t('invalid.tooLong', { max: LONGEST_NAME }));
    if (existing) {
      if (existing.parent_key === '' && value !== existing.value)
        throw invalidField('value', context.t('node.rootName'));
      return { full_value: pathAfterRename(existing, value) };
    }
    const namedParent = values.parent_key ? context.records('nodes').any({ key: values.parent_key }) : undefined;
    const parent =
      namedParent ?? (names.length > 1 ? ensureNodePath(context, names.slice(0, -1).join('/')) : rootNodeOf(context));
    return placeUnder(parent, value, context);
  },
  saved({ existing, record }, context) {
    if (existing && existing.value !== record.value) renameNode(context, existing, record.value);
  },
  removing(node, context) {
    if (node.parent_key === '') throw new Refusal(403, { error: context.t('node.rootStays') });
    const count = context.records('assets').count(isUnderNode(node));
    if (count > 0) throw new Refusal(403, { error: context.t('node.holdsAssets', { count }) });
    context.records('nodes').erase(isWithin(node));
  },
});

export const nodeAssets = defineLink('nodeAssets', assetFields, {
  indexes: [['node', 'asset']],
  derivedTables: [placements, subtreeTotals],
  saved: ({ record }, context) => inheritAccounts(context, record.node, record.asset),
});
