import type { ReactNode } from 'react';
import { ApplicationFilter, useApplicationSubset } from '@features/applications/public';
import { ListPage } from '@kit/list/ResourceList';
import { defineScreens } from '@kit/screens';
import { applicationAccountList } from './list';

const resource = 'applicationAccounts';

function ApplicationAccountList(): ReactNode {
  return (
    <ListPage
      source={{ resource }}
      definition={applicationAccountList}
      subset={{ resource, parameters: useApplicationSubset() }}
      side={<ApplicationFilter />}
    />
  );
}

export default defineScreens(resource, { list: ApplicationAccountList });
