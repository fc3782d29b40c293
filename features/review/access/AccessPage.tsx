import { PersonSearchRegular } from '@fluentui/react-icons/svg/person-search';
import type { ReactNode } from 'react';
import { usePageQuery } from '@kit/list/views/useViewQuery';
import { useText } from '@kit/text/useText';
import { Placeholder } from '@kit/ui/Placeholder';
import { Questions, SubjectQuestion, useSubjects } from '../parts/questions';
import { ReviewFrame } from '../parts/ReviewFrame';
import { PathTable } from './PathTable';

export default function AccessPage(): ReactNode {
  const t = useText();
  const { user, asset, application } = useSubjects();
  const isAsked = (user ?? asset ?? application) !== undefined;
  const start = usePageQuery()[0].get('start') === 'asset' ? 'asset' : 'user';
  return (
    <ReviewFrame>
      <Questions start={isAsked ? undefined : start}>
        <SubjectQuestion subject="user" />
        <SubjectQuestion subject="asset" />
        <SubjectQuestion subject="application" />
      </Questions>
      {isAsked ? (
        <PathTable scope={{ user, asset, application }} />
      ) : (
        <Placeholder icon={<PersonSearchRegular />} title={t('review:pickAny')} detail={t('review:pickAnyHint')} />
      )}
    </ReviewFrame>
  );
}
