import { Fragment, type ReactNode } from 'react';
import type { ResourceName } from '@contract/endpoints';
import type { SessionRow } from '@contract/endpoints/sessions';
import type { Column } from '@kit/list/definition';
import { useCatalogue } from '@kit/registry/catalogue';
import { TextLink } from '@kit/ui/TextLink';
import { Empty } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { readableName } from '@kit/values/NameParts';

function linksTo(field: 'grants' | 'tickets' | 'approvers', resource: ResourceName): Column<SessionRow> {
  function Links({ row }: FormatterProps<SessionRow>): ReactNode {
    const catalogue = useCatalogue();
    const named = row[field] ?? [];
    if (named.length === 0) return <Empty />;
    return (
      <span>
        {named.map(({ id, name }, index) => (
          <Fragment key={id}>
            {index > 0 && ', '}
            <TextLink to={catalogue.link(resource, 'detail', { id })}>
              {field === 'approvers' ? readableName(name) : name}
            </TextLink>
          </Fragment>
        ))}
      </span>
    );
  }
  return { field, cell: Links, access: { permission: 'audit', extension: 'ownSessions' } };
}

/** What allowed a session, under the names of that time. */
export const allowance = [
  linksTo('grants', 'assetPermissions'),
  linksTo('tickets', 'tickets'),
  linksTo('approvers', 'users'),
];
