import type { ReactNode } from 'react';
import { needsCores } from '@contract/assets/hardware';
import type { AssetRow } from '@contract/endpoints/assets';
import type { FieldOf } from '@kit/form/definition';
import { FormPage, type PageForm } from '@kit/form/FormPage';
import { pickOne } from '@kit/form/inputs/RemotePicker';
import { platformPicker } from '../pickers';

const cores: FieldOf<AssetRow> = {
  field: 'cpu_cores',
  required: ({ values }) => needsCores(values),
  hint: ({ values }) => (needsCores(values) ? 'assets:hint.cores' : undefined),
};

const definition: PageForm<AssetRow> = {
  groups: [
    {
      title: 'group.basic',
      fields: ['hostname', 'ip', { field: 'platform', input: pickOne(platformPicker) }, 'number'],
    },
    {
      title: 'assets:group.hardware',
      fields: ['vendor', 'model', 'sn', 'cpu_model', 'cpu_count', cores, 'cpu_vcpus', 'memory', 'disk_total'],
    },
    { title: 'assets:group.system', fields: ['os', 'os_version', 'os_arch'] },
  ],
};

export default function HardwareForm(): ReactNode {
  return <FormPage source={{ resource: 'assets' }} definition={definition} />;
}
