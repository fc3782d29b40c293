import { hasExtension } from '@contract/settings/publicSettings';
import type { Viewer } from '@store/viewer';

export const hasReviewApi = ({ settings }: Pick<Viewer, 'settings'>): boolean => hasExtension(settings, 'accessReview');
