import type { ReactNode } from 'react';
import { categoryOf } from '@contract/assets/applications';
import { reviewedActionsOf } from '@contract/access/grants';
import type { Language } from '@contract/text/language';
import { screensOfApplication } from '@features/applications/public';
import type { LocalColumn } from '@kit/list/LocalList';
import { type Catalogue, useCatalogue } from '@kit/registry/catalogue';
import { formatDate } from '@kit/text/dates';
import type { Translate } from '@kit/text/useText';
import { TextLink } from '@kit/ui/TextLink';
import { DateValue } from '@kit/values/basicFormatters';
import { NameParts } from '@kit/values/NameParts';
import { type NamedGrant, type NamedPerson, type NamedTarget, personName } from './named';

// An auditor has none of the pages that these lead to, and sees plain text.

export const GRANT_RESOURCES = { asset: 'assetPermissions', application: 'applicationPermissions' } as const;

export const actionNames = (flags: number, t: Translate): string =>
  reviewedActionsOf(flags)
    .map((action) => t(`review:action.${action}`))
    .join(', ');

export function targetPage(
  { kind, id, address }: NamedTarget,
  catalogue: Catalogue,
  activeTab?: string,
): string | undefined {
  const resource = kind === 'asset' ? 'assets' : screensOfApplication({ category: categoryOf(address) });
  return catalogue.link(resource, 'detail', { id, activeTab });
}

export function PersonLink({ person }: { person: NamedPerson }): ReactNode {
  return (
    <TextLink to={useCatalogue().link('users', 'detail', { id: person.id })}>
      <NameParts text={personName(person)} />
    </TextLink>
  );
}

export function TargetLink({ target }: { target: NamedTarget }): ReactNode {
  return <TextLink to={targetPage(target, useCatalogue())}>{target.name}</TextLink>;
}

export function GrantLink({ grant: { kind, id, name } }: { grant: NamedGrant }): ReactNode {
  return <TextLink to={useCatalogue().link(GRANT_RESOURCES[kind], 'detail', { id })}>{name}</TextLink>;
}

export const isoOf = (time: number): string => new Date(time).toISOString();

export function timeColumn<Item>(
  field: 'time' | 'ends',
  timeOf: (item: Item) => number,
  language: Language,
): LocalColumn<Item> {
  return {
    field,
    title: `review:${field}`,
    text: (item) => formatDate(isoOf(timeOf(item)), language),
    cell: (item) => <DateValue value={isoOf(timeOf(item))} />,
    sortBy: timeOf,
    isSortable: true,
  };
}
