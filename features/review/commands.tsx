import { PersonQuestionMarkRegular } from '@fluentui/react-icons/svg/person-question-mark';
import { PersonSearchRegular } from '@fluentui/react-icons/svg/person-search';
import { askingForPage, valueIfAny } from '@kit/commands/asking';
import type { Command } from '@kit/commands/commandRegistry';
import type { Question } from '@kit/commands/question';
import { allows } from '@kit/registry/access';
import type { Tools } from '@kit/ui/useTools';
import type { NavigationKey } from '@locales/console';
import { hasReviewApi } from './data/reviewApi';
import { pickerFor } from './parts/subjects';

type Subject = 'user' | 'asset';

/** The review's questions about one host or person. A core answers them for admins alone. */
export default function reviewCommands(tools: Tools): Command[] {
  const { catalogue, viewer, t } = tools;
  const isAdmin = allows({ permission: 'admin' }, viewer);
  if (!isAdmin && !hasReviewApi(viewer)) return [];
  const question = (subject: Subject): Question => ({
    title: `review:which.${subject}`,
    role: `navigation:${subject}s.noun`,
    picker: { source: pickerFor(subject, isAdmin ? undefined : viewer).source },
  });
  const asking = (id: string, title: NavigationKey, page: NavigationKey, subjects: Subject[]): Command =>
    askingForPage(
      {
        id,
        title: t(`navigation:${title}`),
        icon: page === 'whyNot' ? <PersonQuestionMarkRegular /> : <PersonSearchRegular />,
      },
      subjects.map(question),
      (answers) =>
        catalogue.linkToPage(
          page,
          Object.fromEntries(subjects.map((subject, place) => [subject, valueIfAny(answers[place])])),
        ),
      tools,
    );
  return [
    asking('whoHasAccess', 'effectiveAccess', 'effectiveAccess', ['asset']),
    asking('whatTheyReach', 'askWhatCanReach', 'effectiveAccess', ['user']),
    asking('whyNot', 'whyNot', 'whyNot', ['user', 'asset']),
  ];
}
