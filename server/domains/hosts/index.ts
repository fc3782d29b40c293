import type { Domain } from '../../engine/requests/route';
import { acceptHostKey, hostKeys } from './hostKeys';

export const hostsDomain: Domain = { models: [hostKeys], routes: [acceptHostKey], capabilities: () => ['hostKeys'] };
