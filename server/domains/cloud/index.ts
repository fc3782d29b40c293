import type { Domain } from '../../engine/route';

export const cloudDomain: Domain = { models: [] };
