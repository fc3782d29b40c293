import type { Domain } from '../../engine/route';

export const dashboardDomain: Domain = { models: [] };
