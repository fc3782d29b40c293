import { type ReactNode, useCallback, useDeferredValue } from 'react';
import type { Estate, TargetKind } from '@contract/access/estate';
import { type Effect, impactOf } from '@contract/access/impact';
import { isBlank, type Row, sameValue, textOf } from '@contract/json';
import type { Action } from '@kit/actions/action';
import { idsOf } from '@kit/actions/standard';
import type { FormGroup, InputProps } from '@kit/form/definition';
import type { PageForm } from '@kit/form/FormPage';
import { describeError } from '@kit/text/describeError';
import { useText } from '@kit/text/useText';
import { sender } from '@store/requests';
import { grantReader } from '../data/fromCore';
import { hasReviewApi, readEstate } from '../data/queries';
import { Effects, LiveEffects } from './Effects';

const DECIDING_FIELDS = [
  ...['users', 'user_groups', 'assets', 'nodes', 'applications', 'system_users'],
  ...['actions', 'is_active', 'date_start', 'date_expired'],
];

const decidingPart = (values: Row): Row =>
  Object.fromEntries(Object.entries(values).filter(([name]) => DECIDING_FIELDS.includes(name)));

/** `rule` holds the values that it would have. A new one has no id. */
function effectsOfSaving(kind: TargetKind, rule: Row, estate: Estate): Effect[] {
  const read = grantReader(kind, estate.nodes)(rule);
  const stored = estate.grants.find(({ id }) => id === read.id) ?? read;
  // The API gives times to the second, so an untouched one would seem to have moved by a fraction.
  const timeOf = (name: 'starts' | 'ends'): number =>
    (Math.abs(read[name] - stored[name]) < 1000 ? stored : read)[name];
  const grant = { ...read, starts: timeOf('starts'), ends: timeOf('ends') };
  // A rule that starts "now" by the browser's clock has started by the time that it is saved.
  const time = grant.starts <= Date.now() ? Math.max(estate.time, grant.starts) : estate.time;
  return impactOf({ ...estate, time }, [textOf(rule.id)], [grant]);
}

/** The last group of a rule's form. The organisation is read only once there is something to say. */
export function impactGroup(kind: TargetKind): FormGroup {
  function Preview({ state: { values, record }, control }: InputProps): ReactNode {
    const t = useText();
    const deciding = decidingPart(values);
    const rule = useDeferredValue(JSON.stringify({ ...deciding, id: record?.id }));
    const effectsIn = useCallback((estate: Estate) => effectsOfSaving(kind, JSON.parse(rule) as Row, estate), [rule]);
    const hasChange = record
      ? Object.entries(deciding).some(([name, value]) => !sameValue(value, record[name]))
      : !isBlank(values.system_users);
    return (
      <div role="group" aria-labelledby={control['aria-labelledby']} aria-live="polite">
        {hasChange ? <LiveEffects effectsIn={effectsIn} /> : t('review:impact.none')}
      </div>
    );
  }
  return {
    title: 'review:impact',
    fields: [
      { field: 'impact', title: 'review:impact.ifSaved', input: Preview, metadata: { type: 'field' }, isLocal: true },
    ],
  };
}

/** Saving takes one key, and the preview may be out of sight. So a change that takes access away asks first. */
export function confirmLosses(kind: TargetKind): PageForm['beforeUpdate'] {
  return async (record, changes, { viewer, client, dispatch, dialogs, t }) => {
    if (Object.keys(decidingPart(changes)).length === 0) return true;
    const preview = await readEstate(sender(dispatch, client.organisation), hasReviewApi(viewer)).then(
      (estate) => {
        const effects = effectsOfSaving(kind, { ...record, ...changes }, estate);
        return effects.some(({ direction }) => direction === 'loss') && <Effects effects={effects} />;
      },
      (error: unknown) => t('review:impact.unknown', { cause: describeError(error, t) }),
    );
    return (
      !preview ||
      dialogs.confirm({
        title: t('review:impact.question'),
        preview,
        confirm: t('save'),
        cancel: t('form.keepEditing'),
      })
    );
  };
}

/** For deleting rules or switching them off. */
export function showingLosses(action: Action): Action {
  return {
    ...action,
    preview(context) {
      const ids = idsOf(context);
      return <LiveEffects effectsIn={(estate) => impactOf(estate, ids, [])} />;
    },
  };
}
