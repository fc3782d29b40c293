import { REMOTE_APP_PATHS } from '@contract/assets/applications';
import { pickOne } from '@kit/form/inputs/RemotePicker';
import { linkTo } from '@kit/values/basicFormatters';
import { applicationScreens } from '../applicationScreens';

const windowsHost = pickOne({ source: { resource: 'assets', parameters: { platform__base: 'Windows' } } });

// A core's own default for the vSphere client has lost its spaces.
const paths: Record<string, string | undefined> = REMOTE_APP_PATHS;

export default applicationScreens({
  category: 'remote_app',
  tabKey: 'RemoteAppDetail',
  columns: [
    {
      field: 'attrs.asset_info.hostname',
      title: 'applications:host',
      cell: linkTo({ resource: 'assets', id: 'attrs.asset' }),
    },
  ],
  facts: ['attrs.path'],
  settings: (type) => [
    { field: 'attrs.asset', title: 'applications:host', input: windowsHost, takesOnlyChoice: true },
    { field: 'attrs.path', initial: paths[type] },
    'attrs',
  ],
});
