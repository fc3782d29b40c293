import type { Domain } from '../../engine/requests/route';
import { listAsFile } from './download';
import { importBatch } from './importBatch';
import { renderRoutes } from './renderToJson';
import { secretListRoutes } from './secretLists';

export const transferDomain: Domain = {
  models: [],
  routes: [importBatch, ...renderRoutes, ...secretListRoutes],
  listAsFile,
  capabilities: () => ['batchImport', 'completeExport'],
};
