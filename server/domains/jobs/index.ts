import type { Domain } from '../../engine/route';

export const jobsDomain: Domain = { models: [] };
