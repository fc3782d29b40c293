import { textOf } from '@contract/api/json';
import type { Picker } from '@kit/form/inputs/picker';

export const userPicker: Picker = {
  source: { resource: 'users', parameters: { fields_size: 'mini', order: 'name' } },
  label: ({ name, username }) => `${textOf(name)}(${textOf(username)})`,
};

export const groupPicker: Picker = {
  source: { resource: 'groups', parameters: { fields_size: 'mini', order: 'name' } },
};
