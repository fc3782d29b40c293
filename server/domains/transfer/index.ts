import type { Domain } from '../../engine/requests/route';
import { listAsFile } from './download';
import { addExportEntry } from './exportLog';
import { importBatch } from './importBatch';
import { importedRecords } from './importedRecords';
import { renderRoutes } from './renderToJson';
import { secretListRoutes } from './secretLists';

export const transferDomain: Domain = {
  models: [importedRecords],
  routes: [importBatch, ...renderRoutes, ...secretListRoutes],
  writes: [addExportEntry],
  listAsFile,
  capabilities: () => ['batchImport', 'completeExport'],
};
