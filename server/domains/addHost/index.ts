import type { Domain } from '../../engine/requests/route';
import { addHost, checkHost } from './operations';

export const addHostDomain: Domain = { models: [], routes: [checkHost, addHost], capabilities: () => ['addHost'] };
