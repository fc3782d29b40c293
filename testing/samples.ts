import { RESOURCES } from '@contract/endpoints';
import type { Caller } from './server';

/** The least that makes a record of a plain resource: a value for each field that its metadata requires. */
export async function sampleOf(api: Caller, resource: string, text: string) {
  const { actions } = (await api.send('OPTIONS', RESOURCES[resource].path)).body;
  const valueOf = (name: string, { type, choices, min_value }) => {
    const value = choices?.[0].value ?? { string: text, integer: min_value ?? 1 }[type];
    if (value === undefined) throw new Error(`No ${name} can be made up, so ${resource} needs a row in this test.`);
    return value;
  };
  return Object.fromEntries(
    Object.entries<any>(actions.POST)
      .filter(([, field]) => field.required && !field.read_only)
      .map(([name, field]) => [name, valueOf(name, field)]),
  );
}
