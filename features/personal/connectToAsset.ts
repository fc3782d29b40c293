import { SERVER_PAGES } from '@contract/api/http';
import type { AssetRow } from '@contract/endpoints/assets';
import type { Action } from '@kit/actions/action';
import { valueIfAny } from '@kit/commands/asking';
import { accountQuestion } from './accountQuestion';
import { connect, openConnection } from './connect';

/** For the inventory, where `c` creates. Whether the viewer has access is for the terminal to say. */
const connectToAsset: Action<AssetRow> = {
  ...connect(),
  keys: undefined,
  asks: [accountQuestion],
  run: ({ row, answers: [account] }) =>
    openConnection(SERVER_PAGES.webTerminal, row, { system_user: valueIfAny(account) }),
};

export default [connectToAsset];
