import { door } from './door';
import { alerts } from './alerts';

// prettier-ignore
export const trail = [
  alerts,
  door,
].join('\n');
