import type { ReactNode } from 'react';
import { NodeFilter, useTreeChoice } from '@features/assets/public';
import { ListPage } from '@kit/list/ResourceList';
import { defineScreens } from '@kit/screens';
import { accountList } from './list';

const resource = 'accounts';

function AccountList(): ReactNode {
  const choice = useTreeChoice();
  return (
    <ListPage
      source={{ resource }}
      definition={accountList}
      subset={{ resource, parameters: { node: choice.node, asset: choice.asset } }}
      side={<NodeFilter choice={choice} leaves="assets" />}
    />
  );
}

export default defineScreens(resource, { list: AccountList });
