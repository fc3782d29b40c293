// What the server notes for itself, as JSON in a row among the settings. No admin sees or sets it.
import type { Context } from '../../engine/requests/context';

export function readState<State>(context: Context, name: string): State | undefined {
  const row = context.records('settings').first({ name });
  return row && (JSON.parse(row.json) as State);
}

/** Without a state, the row goes. */
export function storeState(context: Context, name: string, state?: object): void {
  const settings = context.records('settings');
  settings.erase({ name });
  if (state) settings.insert({ name, json: JSON.stringify(state) });
}
