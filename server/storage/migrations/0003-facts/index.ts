import { logs } from './logs';
import { secrets } from './secrets';
import { tickets } from './tickets';

export const facts = [logs, secrets, tickets].join('\n');
