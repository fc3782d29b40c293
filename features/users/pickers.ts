import { type Picker, pickerOf } from '@kit/form/inputs/picker';

export const userPicker = pickerOf(
  { resource: 'users', parameters: { fields_size: 'mini', order: 'name' } },
  ({ name, username }) => `${name}(${username})`,
);

export const groupPicker: Picker = {
  source: { resource: 'groups', parameters: { fields_size: 'mini', order: 'name' } },
};
