import type { Domain } from '../../engine/requests/route';
import { outputBlocks } from './blocks';
import { askForIndexing, indexRecordings } from './indexing';
import { revealRoutes } from './reveal';
import { logSearch, outputRoutes } from './routes';

export const outputDomain: Domain = {
  models: [outputBlocks],
  routes: [...outputRoutes, ...revealRoutes],
  writes: [askForIndexing, logSearch],
  capabilities: () => ['outputSearch', 'maskedCommands'],
  everyMinute: indexRecordings,
};
