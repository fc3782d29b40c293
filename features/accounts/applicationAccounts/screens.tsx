import type { ReactNode } from 'react';
import { ApplicationFilter, useApplicationNarrowing } from '@features/applications/public';
import { ListPage } from '@kit/list/ResourceList';
import { defineScreens } from '@kit/screens';
import { applicationAccountList } from './list';

const resource = 'applicationAccounts';

function ApplicationAccountList(): ReactNode {
  return (
    <ListPage
      source={{ resource }}
      definition={applicationAccountList}
      narrowing={{ resource, parameters: useApplicationNarrowing() }}
      side={<ApplicationFilter />}
    />
  );
}

export default defineScreens(resource, { list: ApplicationAccountList });
