import type { ResourceName } from '@contract/endpoints';
import { textOf } from '@contract/api/json';
import type { Picker } from '@kit/form/inputs/picker';
import type { Viewer } from '@store/viewer';
import { hasReviewApi } from '../data/reviewApi';

export const SUBJECTS = {
  user: { ordinary: 'users', review: 'reviewUsers', name: 'name', detail: 'username' },
  asset: { ordinary: 'assets', review: 'reviewAssets', name: 'hostname', detail: 'ip' },
  application: { ordinary: 'applications', review: 'reviewApplications', name: 'name', detail: 'type' },
  systemUser: { ordinary: 'systemUsers', review: 'reviewSystemUsers', name: 'name', detail: 'protocol' },
} satisfies Record<string, { ordinary: ResourceName; review: ResourceName; name: string; detail: string }>;

/** Also its key in the page's query. */
export type Subject = keyof typeof SUBJECTS;

export function pickerFor(subject: Subject, viewer?: Viewer): Picker {
  const { ordinary, review, name, detail } = SUBJECTS[subject];
  return {
    source: { resource: viewer && hasReviewApi(viewer) ? review : ordinary },
    label: (row) => `${textOf(row[name])}(${textOf(row[detail])})`,
  };
}
