import type { ComponentType } from 'react';
import { Navigate, useSearchParams } from 'react-router-dom';
import { useCatalogue } from '@kit/registry/catalogue';

/** For a list that has an address of its own, and is shown as one tab of another page. */
export function tabRedirect(page: string, activeTab: string): ComponentType {
  return function TabRedirect() {
    const [query] = useSearchParams();
    return (
      <Navigate to={useCatalogue().linkToPage(page, { ...Object.fromEntries(query), activeTab }) ?? '/'} replace />
    );
  };
}
