import type { Domain } from '../../engine/route';

export const messagesDomain: Domain = { models: [] };
