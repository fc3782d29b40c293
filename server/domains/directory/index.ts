import type { Domain } from '../../engine/route';

export const directoryDomain: Domain = { models: [] };
