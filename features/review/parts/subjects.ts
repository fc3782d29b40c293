import type { ResourceName, RowOf } from '@contract/endpoints';
import type { Picker } from '@kit/form/inputs/picker';
import type { Viewer } from '@store/viewer';
import { hasReviewApi } from '../data/reviewApi';
import { personName } from './named';

interface Listed {
  ordinary: ResourceName;
  review: ResourceName;
  label: Picker['label'];
}

/** The review's own list has a part of the ordinary one's fields, so a label for its rows fits both. */
function listed<Name extends ResourceName>(
  ordinary: ResourceName,
  review: Name,
  label: (row: RowOf<Name>) => string,
): Listed {
  return { ordinary, review, label: (row) => label(row as RowOf<Name>) };
}

const SUBJECTS = {
  user: listed('users', 'reviewUsers', personName),
  group: listed('groups', 'reviewGroups', ({ name }) => name),
  node: listed('nodes', 'reviewNodes', (node) => node.full_value),
  asset: listed('assets', 'reviewAssets', ({ hostname, ip }) => `${hostname}(${ip})`),
  application: listed('applications', 'reviewApplications', ({ name, type }) => `${name}(${type})`),
  systemUser: listed('systemUsers', 'reviewSystemUsers', ({ name, protocol }) => `${name}(${protocol})`),
};

/** Also its key in the page's query. */
export type Subject = keyof typeof SUBJECTS;

export function pickerFor(subject: Subject, viewer?: Viewer): Picker {
  const { ordinary, review, label } = SUBJECTS[subject];
  return { source: { resource: viewer && hasReviewApi(viewer) ? review : ordinary }, label };
}
