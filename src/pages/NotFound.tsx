import { Button } from '@fluentui/react-components';
import { CompassNorthwestRegular } from '@fluentui/react-icons/svg/compass-northwest';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { useText } from '@kit/text/useText';
import { Placeholder } from '@kit/ui/Placeholder';

/** It needs no viewer, since its page is public. */
export function NotFound(): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  return (
    <Placeholder icon={<CompassNorthwestRegular />} title={t('notFound.title')} detail={t('notFound.detail')}>
      <Button appearance="primary" onClick={() => void navigate('/')}>
        {t('notFound.home')}
      </Button>
    </Placeholder>
  );
}
