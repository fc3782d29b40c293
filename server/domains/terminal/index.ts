import type { Domain } from '../../engine/route';

export const terminalDomain: Domain = { models: [] };
