import { type Dispatch, type SetStateAction, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useLocation } from 'react-router-dom';
import { isObject, valueText } from '@contract/api/json';
import { readStoredJson, writeStored } from '@store/browser/storage';
import { useAppSelector, useOrganisationId, useViewer } from '@store/hooks';
import type { FormValues } from './definition';

/** The drafts of the forms that React is taking off the page at this moment. */
const departing = new Map<string, FormValues>();

/** For an error boundary, which learns of a failure just after the forms inside it have gone. */
export function rescueDrafts(): void {
  for (const [key, draft] of departing) writeStored('sessionStorage', key, JSON.stringify(draft));
}

/**
 * Carries typed work across the login page, and past a screen that fails. The draft is written only then, belongs to
 * this tab, user and organisation, and is read once.
 */
export function useDraft(formId: string): { restored: FormValues | undefined; keep: (draft: FormValues) => void } {
  const { pathname, search } = useLocation();
  const key = ['draft', useViewer().profile.id, useOrganisationId(), pathname + search, formId].join(' ');
  const isSignedIn = useAppSelector(({ viewer }) => viewer.signIn === 'valid');
  const [restored] = useState(() => readStoredJson('sessionStorage', key));
  const latest = useRef<FormValues>(undefined);
  useEffect(() => {
    if (isSignedIn) writeStored('sessionStorage', key, undefined);
  }, [key, isSignedIn]);
  useLayoutEffect(
    () => () => {
      if (latest.current) departing.set(key, latest.current);
      queueMicrotask(() => departing.delete(key));
    },
    [key],
  );
  return {
    restored: isObject(restored) ? restored : undefined,
    keep(draft) {
      latest.current = draft;
      if (!isSignedIn) writeStored('sessionStorage', key, JSON.stringify(draft));
    },
  };
}

/** The same for a single text outside a form. */
export function useDraftText(id: string): [text: string, setText: Dispatch<SetStateAction<string>>] {
  const draft = useDraft(id);
  const [text, setText] = useState(valueText(draft.restored?.text));
  useEffect(() => draft.keep({ text }));
  return [text, setText];
}
