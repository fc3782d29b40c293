import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { flagsOf } from '@contract/access/grants';
import type { Language } from '@contract/text/language';
import { type LocalColumn, LocalList } from '@kit/list/LocalList';
import { formatDate } from '@kit/text/dates';
import { describeError } from '@kit/text/describeError';
import { type Translate, useLanguage, useText } from '@kit/text/useText';
import { Loading, Placeholder } from '@kit/ui/Placeholder';
import { Status } from '@kit/values/basicFormatters';
import { NameParts } from '@kit/values/NameParts';
import { isWhole } from '@spreadsheets/evidence/scope';
import { actionNames } from '../parts/links';
import { personName } from '../parts/named';
import { Note } from '../parts/ReviewFrame';
import { Toggles } from '../parts/Toggles';
import { useWorkerRows } from '../parts/useWorkerRows';
import type { ReviewWorker } from '../worker/ReviewWorker';
import type { Outcome } from './comparison';
import { type Change, CHANGES, type Difference } from './file/differences';
import { scopeText } from './SealFacts';

const TONES = { added: 'good', removed: 'bad', changed: 'warning' } as const;

const keyOf = ({ person, target, terms }: Difference): string => `${person.id} ${target.id} ${terms.systemUserId}`;

function detailsOf({ terms, was }: Difference, t: Translate, language: Language): string {
  const worded = (column: Difference['was'][number]['column'], value: string): string => {
    if (column === 'ends') return formatDate(value, language);
    return (column === 'actions' ? actionNames(flagsOf(value.split(' ')), t) : value) || '–';
  };
  const changes = was.map(({ column, value }) =>
    t('pair', { name: t(`review:${column}`), value: `${worded(column, value)} → ${worded(column, terms[column])}` }),
  );
  return changes.join(' · ') || t('pair', { name: t('review:rules'), value: terms.rules });
}

const columnsIn = (t: Translate, language: Language): LocalColumn<Difference>[] => [
  {
    field: 'user',
    title: 'review:user',
    text: ({ person }) => personName(person),
    cell: ({ person }) => <NameParts text={personName(person)} />,
  },
  { field: 'target', title: 'review:target', text: ({ target }) => target.name },
  { field: 'systemUser', title: 'review:systemUser', text: ({ terms }) => terms.systemUser },
  {
    field: 'change',
    title: 'review:change',
    text: ({ change }) => t(`review:change.${change}`),
    cell: ({ change }) => <Status tone={TONES[change]}>{t(`review:change.${change}`)}</Status>,
  },
  { field: 'details', title: 'detail.facts', text: (difference) => detailsOf(difference, t, language) },
];

function Found({ worker, outcome: { counts, scope } }: { worker: ReviewWorker; outcome: Outcome }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const [chosen, setChosen] = useState<Change[]>([]);
  const columns = useMemo(() => columnsIn(t, language), [t, language]);
  const options = CHANGES.map((key) => ({ key, text: t(`review:change.${key}`), count: counts[key] }));
  return (
    <>
      {!isWhole(scope) && <Note text="review:evidence.comparedWithin" values={{ scope: scopeText(scope, t) }} />}
      <LocalList
        id="evidenceDifferences"
        rows={useWorkerRows(worker, 'differences', chosen)}
        keyOf={keyOf}
        columns={columns}
        empty="review:evidence.same"
        tools={() => <Toggles label={t('review:change')} options={options} chosen={chosen} onChange={setChosen} />}
      />
    </>
  );
}

/** Compares the two files that the worker has read. */
export function DifferenceTable({ getWorker }: { getWorker: () => ReviewWorker }): ReactNode {
  const t = useText();
  const [result, setResult] = useState<{ worker: ReviewWorker; outcome?: Outcome; error?: unknown }>();
  useEffect(() => {
    const worker = getWorker();
    worker.run('compareEvidence').then(
      (outcome) => setResult({ worker, outcome }),
      (error: unknown) => setResult({ worker, error }),
    );
  }, [getWorker]);
  if (!result) return <Loading />;
  if (result.outcome) return <Found worker={result.worker} outcome={result.outcome} />;
  const detail = result.error ? describeError(result.error, t) : t('review:evidence.twoScopes');
  return <Placeholder title={t('review:evidence.notComparable')} detail={detail} />;
}
