import type { Parameters } from '@contract/api/http';
import { textOf } from '@contract/api/json';
import type { Picker } from '@kit/form/inputs/picker';

export const nodePicker: Picker = { source: { resource: 'nodes' } };
export const domainPicker: Picker = { source: { resource: 'domains' } };
export const commandFilterPicker: Picker = { source: { resource: 'commandFilters' } };
export const platformPicker: Picker = { source: { resource: 'platforms' }, valueField: 'name' };
export const labelPicker: Picker = {
  source: { resource: 'labels' },
  label: ({ name, value }) => `${textOf(name)}:${textOf(value)}`,
};

export function systemUserPicker(parameters?: Parameters): Picker {
  return {
    source: { resource: 'systemUsers', parameters },
    // A Kubernetes user has a token and no username.
    label: ({ name, username, protocol }) =>
      protocol === 'k8s' ? textOf(name) : `${textOf(name)}(${textOf(username) || '*'})`,
  };
}
