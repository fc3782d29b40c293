import { useEffect, useState } from 'react';
import { useLocation } from 'react-router-dom';
import { isObject } from '@contract/json';
import { readStoredJson, writeStored } from '@store/browser/storage';
import { useAppSelector, useOrganisationId, useViewer } from '@store/hooks';
import type { FormValues } from './definition';

/**
 * Carries typed work across the login page. The draft is written only once the sign-in has expired, belongs to this
 * tab, user and organisation, and is read once.
 */
export function useDraft(formId: string): { restored: FormValues | undefined; keep: (draft: FormValues) => void } {
  const { pathname, search } = useLocation();
  const key = ['draft', useViewer().profile.id, useOrganisationId(), pathname + search, formId].join(' ');
  const isSignedIn = useAppSelector(({ viewer }) => viewer.signIn === 'valid');
  const [restored] = useState(() => readStoredJson('sessionStorage', key));
  useEffect(() => {
    if (isSignedIn) writeStored('sessionStorage', key, undefined);
  }, [key, isSignedIn]);
  return {
    restored: isObject(restored) ? restored : undefined,
    keep: (draft) => void (isSignedIn || writeStored('sessionStorage', key, JSON.stringify(draft))),
  };
}
