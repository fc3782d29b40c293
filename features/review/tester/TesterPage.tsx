import type { ReactNode } from 'react';
import { useText } from '@kit/text/useText';
import { Tabs } from '@kit/ui/Tabs';
import { ReviewFrame } from '../parts/ReviewFrame';
import { CommandTester } from './CommandTester';
import { SignInTester } from './SignInTester';

export default function TesterPage(): ReactNode {
  const t = useText();
  const tabs = [
    { key: 'Command', title: t('review:tester.command'), content: <CommandTester /> },
    { key: 'SignIn', title: t('review:tester.signIn'), content: <SignInTester /> },
  ];
  return (
    <ReviewFrame>
      <Tabs tabs={tabs} />
    </ReviewFrame>
  );
}
