import type { JsonObject } from '@contract/api/json';
import {
  ALL_APPLICATION_TYPES,
  APPLICATION_CATEGORIES,
  APPLICATION_TYPES,
  categoryOf,
} from '@contract/assets/applications';
import type { TreeItem } from '@contract/api/tree';
import type { ApplicationAttributes } from '@contract/endpoints/applications';
import { commaList, equals, isIn } from '../../engine/queries/conditions';
import { computed, displayOf, organisationFields } from '../../engine/models/derived';
import { Faults, invalidField } from '../../engine/requests/errors';
import { createdAt, createdBy, recordName, updatedAt } from '../../engine/fields/common';
import { optionalReference } from '../../engine/fields/relations';
import { choice, secret, text } from '../../engine/fields/scalars';
import { dictionary } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';
import { defineOperation } from '../../engine/requests/route';
import { admin, everyVerb } from '../../engine/requests/rules';
import { choiceName } from '../../engine/requests/texts';
import { followApplication } from '../secrets/moves';
import { describeAttributes, mergeAttributes, presentAttributes } from './attributes';

export const kindFields = {
  category: choice('applicationCategory', APPLICATION_CATEGORIES, { required: true, filter: true }),
  type: choice('applicationType', ALL_APPLICATION_TYPES, { required: true, filter: true }),
};

const fields = {
  name: recordName(),
  ...kindFields,
  attrs: { ...dictionary<ApplicationAttributes & JsonObject>({ required: true }), metadata: describeAttributes },
  attrs_password: secret({ hidden: true }),
  domain: optionalReference('domains'),
  comment: text({ max: 128 }),
  date_created: createdAt(),
  date_updated: updatedAt(),
  created_by: createdBy(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    applications: typeof fields;
  }
}

export const applications = defineModel('applications', {
  scope: 'org',
  fields,
  derived: {
    category_display: displayOf('category'),
    type_display: displayOf('type'),
    attrs: computed(({ attrs }, context) => presentAttributes(attrs, context)),
    ...organisationFields,
  },
  filters: {
    type__in: (types) => isIn('applications.type', commaList(types)),
    app: (id) => equals('applications.id', id),
  },
  unique: [['name']],
  mini: ['name', 'type', 'type_display'],
  search: ['name'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(admin),
  check({ values, existing, record }, context) {
    if (categoryOf(record.type) !== record.category) throw invalidField('type', context.t('application.wrongCategory'));
    // Grants and accounts are made for one type.
    if (existing && existing.type !== record.type) throw invalidField('type', context.t('application.typeIsFixed'));
    const faults = new Faults();
    const merged = faults.attempt('attrs', () =>
      mergeAttributes(record.type, values.attrs ?? {}, existing?.attrs, context),
    );
    faults.throwIfAny();
    return { attrs: merged?.attrs, attrs_password: merged?.password };
  },
  saved({ existing, record }, context) {
    if (existing) followApplication(context, existing, record);
  },
});

const ICONS = { db: 'database', remote_app: 'chrome', cloud: 'cloud' };

export const applicationTree = defineOperation('applicationTree', {
  rule: admin,
  run(context) {
    const { language, query } = context.request;
    const all = context.records('applications').all();
    const branch = (id: string, pId: string, label: string, count: number, meta: TreeItem['meta']): TreeItem => {
      const name = query.show_count === '0' ? label : `${label} (${count})`;
      return { id, pId, name, title: name, isParent: pId === '' || count > 0, open: pId === '', meta };
    };
    const group = (kind: 'category' | 'type', value: string, pId: string): TreeItem =>
      branch(
        `applications_${value}`,
        pId,
        choiceName(language, kind === 'type' ? 'applicationType' : 'applicationCategory', value),
        all.filter((each) => each[kind] === value).length,
        { type: kind, data: { name: value, value } },
      );
    return [
      branch('applications', '', context.t('application.treeRoot'), all.length, { type: 'applications_root' }),
      ...APPLICATION_CATEGORIES.flatMap((category) => [
        group('category', category, 'applications'),
        ...APPLICATION_TYPES[category].map((type) => group('type', type, `applications_${category}`)),
      ]),
      ...all.map(({ id, name, category, type }): TreeItem => ({
        id,
        pId: `applications_${type}`,
        name,
        title: name,
        isParent: false,
        iconSkin: ICONS[category],
        meta: { type: 'application', data: { category, type } },
      })),
    ];
  },
});
