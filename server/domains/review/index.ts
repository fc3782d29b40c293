import type { Domain } from '../../engine/route';

export const reviewDomain: Domain = { models: [] };
