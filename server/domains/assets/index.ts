import type { Domain } from '../../engine/requests/route';
import { accountModels, accountOperations } from './accounts';
import { assets, suggestAssets } from './assets';
import { commandFilterModels } from './commandFilters';
import { domains, gateways } from './domains';
import { finishInheriting } from './inheriting';
import { labelAssets, labels } from './labels';
import { makeOwedLinks } from './owedLinks';
import { nodeOperations } from './nodeOperations';
import { createRootNode, renameNode, rootNodeOf } from './nodePaths';
import { nodeAssets, nodes } from './nodes';
import { handOverNodes, nodeOwners, nodesOwnedBy, ownerOperations } from './owners';
import { platforms } from './platforms';
import { systemUserModels } from './systemUsers';
import { finishDeletions } from './unlinking';

export const assetsDomain: Domain = {
  models: [
    platforms,
    nodes,
    domains,
    gateways,
    ...systemUserModels,
    assets,
    nodeAssets,
    nodeOwners,
    labels,
    labelAssets,
    ...commandFilterModels,
    ...accountModels,
  ],
  routes: [...nodeOperations, ...ownerOperations, suggestAssets, ...accountOperations],
  capabilities: () => ['nodeOwners'],
  start: finishDeletions,
  everyMinute(context) {
    makeOwedLinks(context);
    context.afterCommit(() => finishInheriting(context.services));
  },
  hears: {
    dutiesSought({ userId, duties }, home) {
      for (const { full_value: name } of nodesOwnedBy(userId, home)) duties.push({ kind: 'node', name });
    },
    handingOver: ({ userId, successorId }, home) => handOverNodes(userId, successorId, home),
    organisationCreated: ({ name }, home) => createRootNode(home, name),
    organisationRenamed: ({ name }, home) => renameNode(home, rootNodeOf(home), name),
    organisationDeleting: (_, home) => home.records('nodes').erase({ id: rootNodeOf(home).id }),
  },
};
