import type { ReactNode } from 'react';
import type { PathState } from '@contract/access/paths';
import type { Language } from '@contract/text/language';
import type { LocalColumn } from '@kit/list/LocalList';
import type { Catalogue } from '@kit/registry/catalogue';
import { formatDate } from '@kit/text/dates';
import type { Translate } from '@kit/text/useText';
import { TextLink } from '@kit/ui/TextLink';
import { CodeValue, Empty, Status, type Tone } from '@kit/values/basicFormatters';
import { actionNames, GrantLink, isoOf, PersonLink, TargetLink, timeColumn } from '../parts/links';
import { personName } from '../parts/named';
import type { PathRow } from './pathRows';

type Column = LocalColumn<PathRow>;

/** What the question names, which is then the same in every row. */
export type Asked = 'user' | 'target';

const TONES: Record<PathState, Tone> = {
  live: 'good',
  future: 'unknown',
  expired: 'off',
  inactive: 'off',
  unusable: 'warning',
};

function notesOn({ reasons, grant, needsApproval, heldNames }: PathRow, t: Translate, language: Language): string {
  const date = formatDate(isoOf(grant.starts), language, 'short');
  const notes = reasons.map((reason) => t(`review:short.${reason}`, { date }));
  if (needsApproval) notes.push(t('review:short.approvalRequired'));
  if (heldNames.length > 0) notes.push(t('review:short.approvalByName', { usernames: heldNames.join(', ') }));
  return notes.join(' · ');
}

/** The answer comes first, and then the way to it. */
export function pathColumns(asked: Asked, t: Translate, language: Language, catalogue: Catalogue): Column[] {
  const user: Column = {
    field: 'user',
    title: 'review:user',
    text: ({ person }) => personName(person),
    cell: ({ person }) => <PersonLink person={person} />,
  };
  const target: Column = {
    field: 'target',
    title: 'review:target',
    text: (path) => path.target.name,
    cell: (path) => <TargetLink target={path.target} />,
  };
  const groupCell = ({ group }: PathRow): ReactNode =>
    group ? <TextLink to={catalogue.link('groups', 'detail', { id: group.id })}>{group.name}</TextLink> : <Empty />;
  const nodeCell = ({ node }: PathRow): ReactNode =>
    node ? <TextLink to={catalogue.link('assets', 'list', { node: node.id })}>{node.path}</TextLink> : <Empty />;
  const columns: Column[] = [
    asked === 'target' ? user : target,
    {
      field: 'state',
      title: 'review:state',
      text: ({ state }) => t(`review:state.${state}`),
      cell: ({ state }) => <Status tone={TONES[state]}>{t(`review:state.${state}`)}</Status>,
    },
    { field: 'notes', title: 'review:notes', text: (path) => notesOn(path, t, language), isSortable: false },
    { field: 'group', title: 'review:group', text: ({ group }) => group?.name ?? '', cell: groupCell },
    {
      field: 'rule',
      title: 'review:rule',
      text: ({ grant }) => grant.name,
      cell: ({ grant }) => <GrantLink grant={grant} />,
    },
    { field: 'node', title: 'review:node', text: ({ node }) => node?.path ?? '', cell: nodeCell },
    { field: 'systemUsers', title: 'navigation:systemUsers', text: ({ systemUsers }) => systemUsers },
    {
      field: 'actions',
      title: 'review:actions',
      text: ({ grant }) => actionNames(grant.actions, t),
      isSortable: false,
    },
    timeColumn('ends', ({ ends }: PathRow) => ends, language),
    { ...(asked === 'target' ? target : user), startsHidden: true },
    {
      field: 'address',
      title: 'review:targetAddress',
      text: (path) => path.target.address,
      cell: (path) => <CodeValue value={path.target.address} />,
      startsHidden: true,
    },
  ];
  return columns.map((column) => ({ isSortable: true, ...column }));
}
