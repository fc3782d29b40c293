import { alerts } from './alerts';

// prettier-ignore
export const trail = [
  alerts,
].join('\n');
