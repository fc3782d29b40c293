import type { Domain } from '../../engine/requests/route';
import { outputBlocks } from './blocks';
import { askForIndexing, indexRecordings } from './indexing';
import { logSearch, outputRoutes } from './routes';

export const outputDomain: Domain = {
  models: [outputBlocks],
  routes: outputRoutes,
  writes: [askForIndexing, logSearch],
  capabilities: () => ['outputSearch'],
  everyMinute: indexRecordings,
};
