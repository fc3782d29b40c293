import { APPLICATION_TYPES, type ApplicationCategory, type ApplicationType } from '@contract/assets/applications';
import type { ApplicationRow } from '@contract/endpoints/applications';
import { domainPicker } from '@features/assets/public';
import type { ActionContext } from '@kit/actions/action';
import { cloneWith, create, remove, updateWith } from '@kit/actions/standard';
import { overview } from '@kit/detail/overview';
import type { FieldList, FormGroup } from '@kit/form/definition';
import { pickOne } from '@kit/form/inputs/RemotePicker';
import { type Variant, VariantForm } from '@kit/form/VariantForm';
import type { Columns } from '@kit/list/definition';
import type { Screens } from '@kit/registry/manifest';
import { defineScreens } from '@kit/screens';
import { exportRows } from '@kit/transfer/actions';
import type { FactList } from '@kit/values/Facts';
import { createByType, screensOfApplication } from './public';

interface ApplicationKind {
  category: ApplicationCategory;
  tabKey: string;
  columns: Columns<ApplicationRow>;
  facts: FactList<ApplicationRow>;
  settings: (type: ApplicationType) => FieldList<ApplicationRow>;
}

const ofItsType = ({ row }: ActionContext<ApplicationRow>): Record<string, string> => ({ type: row.type });

/** The three kinds of application share one collection and one form, and differ in their `attrs`. */
export function applicationScreens({ category, tabKey, columns, facts, settings }: ApplicationKind): Screens {
  const resource = screensOfApplication({ category });
  const types: readonly [ApplicationType, ...ApplicationType[]] = APPLICATION_TYPES[category];
  const choose = ([given]: (string | undefined)[]): Variant<typeof resource> => {
    const type = types.find((each) => each === given) ?? types[0];
    const domain: FieldList<ApplicationRow> =
      category === 'remote_app' ? [] : [{ field: 'domain', input: pickOne(domainPicker) }];
    const groups: FormGroup<ApplicationRow>[] = [
      {
        title: 'group.basic',
        fields: [
          'name',
          { field: 'type', initial: type, disabled: true },
          { field: 'category', initial: category, when: () => false },
          ...domain,
        ],
      },
      { title: 'applications:group.settings', fields: settings(type) },
      { title: 'group.other', isFolded: true, fields: ['comment'] },
    ];
    // The server shapes `attrs` by the type in the query.
    return { source: { resource, parameters: { type } }, definition: { groups } };
  };
  return defineScreens(resource, {
    list: {
      columns: ['name', 'type', ...columns, 'comment'],
      more: ['created_by', 'date_created', 'date_updated', 'org_name'],
      hiddenFilters: ['category', 'type'],
    },
    form: () => <VariantForm resource={resource} keys={['type']} choose={choose} />,
    detail: { tabs: [overview(tabKey, ['name', 'type', ...facts, 'date_created', 'created_by', 'comment'])] },
    actions: [
      ...(types.length > 1 ? createByType(types) : [create]),
      updateWith(ofItsType),
      cloneWith(ofItsType),
      remove,
      exportRows,
    ],
  });
}
