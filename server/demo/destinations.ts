import type { Context } from '../engine/requests/context';
import { Secret } from '../storage/vault';

/** Paused, since the demo connects to nothing that its user has not asked for. */
export function addDestinations(context: Context): void {
  context
    .records('destinations')
    .create({
      name: 'On-call channel',
      type: 'slack',
      url: Secret.of('https://hooks.example.com/services/sample'),
      is_active: false,
      comment: 'Sample data',
    });
}
