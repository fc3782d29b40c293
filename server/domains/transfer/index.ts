import type { Domain } from '../../engine/route';

export const transferDomain: Domain = { models: [] };
