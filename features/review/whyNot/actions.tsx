import { PersonQuestionMarkRegular } from '@fluentui/react-icons/svg/person-question-mark';
import type { Identified } from '@contract/endpoints/common';
import type { Action } from '@kit/actions/action';
import { pickerFor } from '../parts/subjects';

function whyNot(own: 'user' | 'asset', other: 'user' | 'asset'): Action<Identified> {
  return {
    id: 'whyNot',
    title: `review:whyNot.${own}`,
    icon: <PersonQuestionMarkRegular />,
    target: 'one',
    asks: [{ title: `review:which.${other}`, picker: pickerFor(other) }],
    run: ({ catalogue, navigate, row, answers: [answer] }) =>
      navigate(catalogue.linkToPage('whyNot', { [own]: row.id, [other]: answer?.value }) ?? '/404'),
  };
}

export const aboutUser = whyNot('user', 'asset');
export const aboutAsset = whyNot('asset', 'user');
