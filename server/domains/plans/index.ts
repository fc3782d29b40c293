import type { Domain } from '../../engine/route';

export const plansDomain: Domain = { models: [] };
