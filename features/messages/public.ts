import type { ComponentType } from 'react';

export const loadSubscriptionsTab = (): Promise<{ default: ComponentType }> => import('./SubscriptionsTab');
