import type { Parameters } from '@contract/api/http';
import { type Picker, pickerOf } from '@kit/form/inputs/picker';

export const nodePicker: Picker = { source: { resource: 'nodes' } };
export const domainPicker: Picker = { source: { resource: 'domains' } };
export const commandFilterPicker: Picker = { source: { resource: 'commandFilters' } };
export const platformPicker: Picker = { source: { resource: 'platforms' }, valueField: 'name' };
export const labelPicker = pickerOf({ resource: 'labels' }, ({ name, value }) => `${name}:${value}`);

export function systemUserPicker(parameters?: Parameters): Picker {
  // A Kubernetes user has a token and no username.
  return pickerOf({ resource: 'systemUsers', parameters }, ({ name, username, protocol }) =>
    protocol === 'k8s' ? name : `${name}(${username || '*'})`,
  );
}
