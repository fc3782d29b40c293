import { Button } from '@fluentui/react-components';
import { HandWaveRegular } from '@fluentui/react-icons/svg/hand-wave';
import { type ReactNode, useEffect, useRef } from 'react';
import { safeUrl } from '@contract/api/http';
import { PageFrame } from '@kit/ui/PageFrame';
import { Placeholder } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';

export default function GuidePage(): ReactNode {
  const {
    viewer: { profile },
    navigate,
    t,
  } = useTools();
  const start = useRef<HTMLButtonElement>(null);
  useEffect(() => start.current?.focus(), []);
  const guide = safeUrl(profile.guide_url);
  return (
    <PageFrame>
      <Placeholder
        icon={<HandWaveRegular />}
        title={t('personal:guide.welcome', { name: profile.name })}
        detail={t('personal:guide.text')}
      >
        <Button ref={start} appearance="primary" onClick={() => void navigate('/')}>
          {t('personal:guide.start')}
        </Button>
        {guide && (
          <Button as="a" href={guide} target="_blank" rel="noreferrer">
            {t('personal:guide.read')}
          </Button>
        )}
      </Placeholder>
    </PageFrame>
  );
}
