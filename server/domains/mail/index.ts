import type { Domain } from '../../engine/route';

export const mailDomain: Domain = { models: [] };
