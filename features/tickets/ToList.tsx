import type { ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router-dom';
import { useCatalogue } from '@kit/registry/catalogue';

export default function ToList(): ReactNode {
  return <Navigate to={{ pathname: useCatalogue().link('tickets', 'list'), search: useLocation().search }} replace />;
}
