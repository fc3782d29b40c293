import { logs } from './logs';
import { names } from './names';
import { secrets } from './secrets';
import { tickets } from './tickets';

export const facts = [names, logs, secrets, tickets].join('\n');
