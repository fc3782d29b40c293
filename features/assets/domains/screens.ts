import type { Parameters } from '@contract/api/http';
import type { GatewayRow } from '@contract/endpoints/assets';
import type { ActionContext } from '@kit/actions/action';
import { clone, cloneWith, create, createWith, remove, removeOne, update } from '@kit/actions/standard';
import { overview } from '@kit/detail/overview';
import { listTab } from '@kit/detail/listTab';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import type { ListDefinition } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import { exportRows, importRows } from '@kit/transfer/actions';
import { countLinkTo } from '@kit/values/basicFormatters';
import { assetPicker } from '../assets/assetPicker';
import { testGateway } from '../hostTasks';

const inDomain = ({ source }: ActionContext): Parameters => ({ domain: source.parameters?.domain });

const gateways: ListDefinition<GatewayRow> = {
  id: 'gateways',
  columns: ['name', 'ip', 'port', 'protocol', 'username', 'comment'],
  hiddenFilters: ['domain'],
  actions: [createWith(inDomain), testGateway, update, cloneWith(inDomain), remove, importRows, exportRows],
  empty: 'assets:gateways.empty',
};

const Gateways = listTab(({ id }) => ({
  source: { resource: 'gateways', parameters: { domain: id } },
  definition: gateways,
}));

export default defineScreens('domains', {
  list: {
    columns: [
      'name',
      'asset_count',
      'application_count',
      { field: 'gateway_count', cell: countLinkTo('GatewayList') },
      'comment',
    ],
    more: ['date_created', 'org_name'],
    empty: 'assets:domains.empty',
  },
  form: {
    groups: [{ title: 'group.basic', fields: ['name', { field: 'assets', input: pickMany(assetPicker) }, 'comment'] }],
  },
  detail: {
    tabs: [
      overview('Detail', ['name', 'asset_count', 'application_count', 'gateway_count', 'date_created', 'comment']),
      { key: 'GatewayList', title: 'navigation:gateways', content: Gateways },
    ],
  },
  actions: [create, update, clone, removeOne, importRows, exportRows],
});
