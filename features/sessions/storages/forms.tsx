import type { StorageRow } from '@contract/endpoints/sessions';
import { hasService } from '@contract/settings/publicSettings';
import { isBuiltInStorage, OUTSIDE_REPLAY_STORAGES } from '@contract/sessions/sessions';
import type { FieldList, FieldOf, FormGroup, FormState } from '@kit/form/definition';
import type { PageForm } from '@kit/form/FormPage';
import { CommaListInput } from '@kit/form/inputs/textInputs';
import { type Variant, VariantForm } from '@kit/form/VariantForm';
import { defineScreens } from '@kit/screens';

const lacksOutsideStorage = ({ viewer }: FormState<StorageRow>): boolean =>
  !hasService(viewer.settings, 'outsideStorage');

const basics = (type: string): FieldList<StorageRow> => ['name', { field: 'type', initial: type, disabled: true }];

const others: FieldList<StorageRow> = [
  {
    field: 'is_default',
    disabled: lacksOutsideStorage,
    hint: (state) => (lacksOutsideStorage(state) ? 'blocked.outsideStorage' : undefined),
  },
  'comment',
];

const backTo =
  (activeTab: string): PageForm<StorageRow>['next'] =>
  (_, { catalogue }) =>
    catalogue.linkToPage('storages', { activeTab });

const locked: PageForm<StorageRow>['locked'] = ({ name }) =>
  isBuiltInStorage(name) ? 'sessions:blocked.builtIn' : undefined;

function settingsOf(type: string): FieldList<StorageRow> {
  if (type === 'azure') return ['meta'];
  const endpoint: FieldOf<StorageRow> = {
    field: 'meta.ENDPOINT',
    hint: type === 'obs' ? 'sessions:hint.host' : 'sessions:hint.endpoint',
  };
  // Those that a type lacks are absent from its metadata, and so from its form.
  return ['meta.BUCKET', 'meta.ACCESS_KEY', 'meta.SECRET_KEY', 'meta.REGION', endpoint, 'meta.PROTOCOL'];
}

/** The server shapes `meta` by the type in the query. */
function replayForm([given]: (string | undefined)[]): Variant<'replayStorages'> {
  const type = OUTSIDE_REPLAY_STORAGES.find((each) => each === given) ?? 's3';
  const groups: FormGroup<StorageRow>[] = [
    { title: 'group.basic', fields: basics(type) },
    { title: 'sessions:storage.connection', fields: settingsOf(type) },
    { title: 'group.other', fields: others },
  ];
  return {
    source: { resource: 'replayStorages', parameters: { type } },
    definition: { groups, locked, next: backTo('ReplayStorage') },
  };
}

function commandForm(): Variant<'commandStorages'> {
  const fields: FieldList<StorageRow> = [
    ...basics('es'),
    { field: 'meta.HOSTS', input: CommaListInput, hint: 'sessions:hint.nodes' },
    { field: 'meta.INDEX', required: true },
    'meta',
    ...others,
  ];
  return {
    source: { resource: 'commandStorages', parameters: { type: 'es' } },
    definition: { groups: [{ title: 'group.basic', fields }], locked, next: backTo('CommandStorage') },
  };
}

export const replayStorageScreens = defineScreens('replayStorages', {
  form: () => <VariantForm resource="replayStorages" keys={['type']} choose={replayForm} />,
});

export const commandStorageScreens = defineScreens('commandStorages', {
  form: () => <VariantForm resource="commandStorages" keys={['type']} choose={commandForm} />,
});
