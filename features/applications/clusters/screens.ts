import { CodeValue } from '@kit/values/basicFormatters';
import { applicationScreens } from '../applicationScreens';

export default applicationScreens({
  category: 'cloud',
  tabKey: 'KubernetesAppDetail',
  columns: [{ field: 'attrs.cluster', cell: CodeValue }],
  facts: ['attrs.cluster'],
  settings: () => [{ field: 'attrs.cluster', hint: 'applications:hint.cluster' }],
});
