import type { MessageKey } from '@locales/console';
import type { ReactNode } from 'react';
import type { ResourceName } from '@contract/endpoints';
import { sameValue } from '@contract/api/json';
import type { InputProps, UnsentField } from '../form/definition';
import { useTools } from '../ui/useTools';
import { Consequences, useSteady } from './Consequences';

/** The last group of a form: what saving would bring about. Nothing is read until there is something to say. */
export function effectGroup(resource: ResourceName): { title: MessageKey; fields: UnsentField[] } {
  function Preview({ state: { values, record }, control }: InputProps): ReactNode {
    const { catalogue, t } = useTools();
    const watched = catalogue.previews.flatMap(({ watches }) => watches[resource] ?? []);
    const changes = Object.entries(values).filter(
      ([name, value]) => watched.includes(name) && !(record && sameValue(value, record[name])),
    );
    const writes = useSteady([
      { kind: record ? 'update' : 'create', resource, record: record ?? {}, values: Object.fromEntries(changes) },
    ]);
    return (
      <div role="group" aria-labelledby={control['aria-labelledby']} aria-live="polite">
        <Consequences writes={writes} otherwise={t('effect.none')} />
      </div>
    );
  }
  return {
    title: 'effect',
    fields: [{ field: '_effect', title: 'effect.ifSaved', input: Preview, metadata: { type: 'field' }, isLocal: true }],
  };
}
