import { Link, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { AddCircleFilled } from '@fluentui/react-icons/svg/add-circle';
import { SubtractCircleFilled } from '@fluentui/react-icons/svg/subtract-circle';
import { type ReactNode, useMemo, useState } from 'react';
import type { Estate } from '@contract/access/estate';
import type { Effect } from '@contract/access/impact';
import { formatDate } from '@kit/text/dates';
import { describeError } from '@kit/text/describeError';
import { useLanguage, useText } from '@kit/text/useText';
import { useEstate } from '../data/queries';
import { actionNames, isoOf, personName } from '../parts/links';

const FIRST_NAMES = 4;
const FIRST_EFFECTS = 20;

const useStyles = makeStyles({
  list: { display: 'grid', gap: '10px', margin: 0, padding: 0, listStyleType: 'none', overflowWrap: 'anywhere' },
  effect: {
    display: 'grid',
    gridTemplateColumns: '16px minmax(0, 1fr)',
    gap: '0 8px',
    '& > div': { gridColumnStart: 2 },
  },
  gain: { marginTop: '2px', fontSize: '16px', color: tokens.colorStatusSuccessForeground1 },
  loss: { marginTop: '2px', fontSize: '16px', color: tokens.colorStatusDangerForeground1 },
  head: { fontWeight: tokens.fontWeightSemibold },
  quiet: { color: tokens.colorNeutralForeground3 },
});

function Names({ names }: { names: readonly string[] }): ReactNode {
  const t = useText();
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? names.toSorted() : names.slice(0, FIRST_NAMES);
  const count = names.length - shown.length;
  return (
    <>
      {shown.join(', ')}{' '}
      {count > 0 && (
        <Link type="button" inline onClick={() => setWhole(true)}>
          {t('andMore', { count })}
        </Link>
      )}
    </>
  );
}

function EffectItem({ effect }: { effect: Effect }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const { direction, from, onlyActions, systemUsers, people, targets } = effect;
  const Icon = direction === 'gain' ? AddCircleFilled : SubtractCircleFilled;
  const what = onlyActions ? actionNames(onlyActions, t) : t('review:impact.access');
  const head = t(`review:impact.${direction}`, { count: people.length, what, as: systemUsers.join(', ') });
  return (
    <li className={styles.effect}>
      <Icon className={styles[direction]} />
      <div className={styles.head}>
        {from ? t('review:impact.from', { effect: head, date: formatDate(isoOf(from), language) }) : head}
      </div>
      <div>
        <Names names={people.map(personName)} />
      </div>
      <div className={styles.quiet}>
        <Names names={targets.map(({ name }) => name)} />
      </div>
    </li>
  );
}

export function Effects({ effects }: { effects: readonly Effect[] }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const [limit, setLimit] = useState(FIRST_EFFECTS);
  if (effects.length === 0) return <span className={styles.quiet}>{t('review:impact.none')}</span>;
  return (
    <ul className={styles.list} aria-label={t('review:impact')}>
      {effects.slice(0, limit).map((effect, index) => (
        <EffectItem key={index} effect={effect} />
      ))}
      {effects.length > limit && (
        <li>
          <Link type="button" onClick={() => setLimit(limit * 3)}>
            {t('andMore', { count: effects.length - limit })}
          </Link>
        </li>
      )}
    </ul>
  );
}

/** Reads the organisation, and shows what a change would do to it. `effectsIn` is run again when its identity changes. */
export function LiveEffects({ effectsIn }: { effectsIn: (estate: Estate) => Effect[] }): ReactNode {
  const t = useText();
  const { data: estate, error } = useEstate({});
  const effects = useMemo(() => estate && effectsIn(estate), [estate, effectsIn]);
  if (effects) return <Effects effects={effects} />;
  if (error) return t('review:impact.unknown', { cause: describeError(error, t) });
  return <Spinner size="extra-tiny" label={t('review:impact.working')} />;
}
