import { portField } from '@kit/form/commonFields';
import { CodeValue } from '@kit/values/basicFormatters';
import { applicationScreens } from '../applicationScreens';

export default applicationScreens({
  category: 'db',
  tabKey: 'DatabaseAppDetail',
  columns: [{ field: 'attrs.host', cell: CodeValue }, 'attrs.port', 'attrs.database'],
  facts: ['attrs.host', 'attrs.port', 'attrs.database'],
  settings: () => ['attrs.host', portField('attrs.port'), 'attrs.database'],
});
