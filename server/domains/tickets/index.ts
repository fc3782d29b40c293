import type { Domain } from '../../engine/route';

export const ticketsDomain: Domain = { models: [] };
