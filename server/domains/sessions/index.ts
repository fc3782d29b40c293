import type { Domain } from '../../engine/route';

export const sessionsDomain: Domain = { models: [] };
