import type { ReactNode } from 'react';
import type { Grant, Person, Target } from '@contract/access/snapshot';
import { categoryOf } from '@contract/assets/applications';
import { singleActionsOf } from '@contract/access/grants';
import { screensOfApplication } from '@features/applications/public';
import { type Catalogue, useCatalogue } from '@kit/registry/catalogue';
import type { Translate } from '@kit/text/useText';
import { TextLink } from '@kit/ui/TextLink';
import { DateValue } from '@kit/values/basicFormatters';

// An auditor has none of the pages that these lead to, and sees plain text.

export const GRANT_RESOURCES = { asset: 'assetPermissions', application: 'applicationPermissions' } as const;

export const personName = ({ name, username }: Pick<Person, 'name' | 'username'>): string => `${name}(${username})`;

export const actionNames = (flags: number, t: Translate): string =>
  singleActionsOf(flags)
    .map((action) => t(`review:action.${action}`))
    .join(', ');

export function targetPage(
  { kind, id, address }: Target,
  catalogue: Catalogue,
  activeTab?: string,
): string | undefined {
  const resource = kind === 'asset' ? 'assets' : screensOfApplication({ category: categoryOf(address) });
  return catalogue.link(resource, 'detail', { id, activeTab });
}

export function PersonLink({ person }: { person: Person }): ReactNode {
  return <TextLink to={useCatalogue().link('users', 'detail', { id: person.id })}>{personName(person)}</TextLink>;
}

export function TargetLink({ target }: { target: Target }): ReactNode {
  return <TextLink to={targetPage(target, useCatalogue())}>{target.name}</TextLink>;
}

export function GrantLink({ grant: { kind, id, name } }: { grant: Grant }): ReactNode {
  return <TextLink to={useCatalogue().link(GRANT_RESOURCES[kind], 'detail', { id })}>{name}</TextLink>;
}

export const isoOf = (time: number): string => new Date(time).toISOString();

export function Time({ time }: { time: number }): ReactNode {
  return <DateValue value={isoOf(time)} />;
}
