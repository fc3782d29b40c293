import type { LabelRow } from '@contract/endpoints/assets';
import { clone, create, removeOne, update } from '@kit/actions/standard';
import { overview } from '@kit/detail/overview';
import { relationCard } from '@kit/detail/RelationCard';
import { throughField } from '@kit/detail/relations';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { defineScreens } from '@kit/screens';
import { exportRows, importRows } from '@kit/transfer/actions';
import { EditableValue } from '@kit/values/interactiveFormatters';
import { assetPicker } from '../assets/assetPicker';

const assetsCard = relationCard<LabelRow>({
  title: 'navigation:assets',
  picker: assetPicker,
  field: 'assets',
  relation: throughField('assets'),
});

export default defineScreens('labels', {
  list: {
    columns: ['name', 'value', 'asset_count', 'date_created', { field: 'comment', cell: EditableValue }, 'org_name'],
    empty: 'assets:labels.empty',
  },
  form: {
    groups: [{ title: 'group.basic', fields: ['name', 'value', { field: 'assets', input: pickMany(assetPicker) }] }],
  },
  detail: { tabs: [overview('Detail', ['name', 'value', 'asset_count', 'date_created', 'comment'], [assetsCard])] },
  actions: [create, update, clone, removeOne, importRows, exportRows],
});
