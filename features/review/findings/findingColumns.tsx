import { useMemo } from 'react';
import type { Language } from '@contract/text/language';
import type { LocalColumn } from '@kit/list/LocalList';
import { type Translate, useLanguage, useText } from '@kit/text/useText';
import { GrantLink, PersonLink, timeColumn } from '../parts/links';
import { personName } from '../parts/named';
import type { FindingRows, RuleRow, UnusedRow } from './findingRows';

type Columns = { [Name in keyof FindingRows]: LocalColumn<FindingRows[Name]>[] };

const rule: LocalColumn<RuleRow> = {
  field: 'rule',
  title: 'review:rule',
  text: ({ grant }) => grant.name,
  cell: ({ grant }) => <GrantLink grant={grant} />,
  isSortable: true,
};

const people: LocalColumn<RuleRow> = {
  field: 'people',
  title: 'review:people',
  text: ({ peopleCount }) => String(peopleCount),
  isSortable: true,
};

const targets: LocalColumn<RuleRow> = {
  field: 'targets',
  title: 'review:targets',
  text: ({ targetCount }) => String(targetCount),
  isSortable: true,
};

const user: LocalColumn<UnusedRow> = {
  field: 'user',
  title: 'review:user',
  text: ({ person }) => personName(person),
  cell: ({ person }) => <PersonLink person={person} />,
  isSortable: true,
};

function columnsIn(t: Translate, language: Language): Columns {
  const ends = timeColumn('ends', ({ grant }: RuleRow) => grant.ends, language);
  const why: LocalColumn<RuleRow> = {
    field: 'why',
    title: 'review:why',
    text: ({ lacks }) => lacks.map((lack) => t(`review:lacks.${lack}`)).join(' · '),
  };
  return {
    endingSoon: [rule, people, targets, ends],
    endless: [rule, people, targets, ends],
    pointless: [rule, why, ends],
    unused: [user, rule, targets, ends],
  };
}

export function useFindingColumns(): Columns {
  const t = useText();
  const language = useLanguage();
  return useMemo(() => columnsIn(t, language), [t, language]);
}
