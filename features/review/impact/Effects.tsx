import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { Effect } from '@contract/access/impact';
import { formatDate } from '@kit/text/dates';
import { useLanguage, useText } from '@kit/text/useText';
import { actionNames, isoOf, personName } from '../parts/links';
import type { Move } from './snapshotAfter';
import { type Line, Lines } from './Lines';

const useStyles = makeStyles({
  root: { display: 'grid', gap: '10px' },
  quiet: { color: tokens.colorNeutralForeground3 },
});

/** Where hosts go, and who gains and loses what. A record that is still being typed has no name yet. */
export function Effects({ effects, moves }: { effects: readonly Effect[]; moves: readonly Move[] }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const lineOfMove = ({ from, to, names }: Move): Line => ({ tone: 'move', head: `${from} → ${to}`, names });
  const lineOfEffect = ({ direction, from, onlyActions, systemUsers, people, targets }: Effect): Line => {
    const what = onlyActions ? actionNames(onlyActions, t) : t('review:impact.access');
    const head = t(`review:impact.${direction}`, { count: people.length, what, as: systemUsers.join(', ') });
    return {
      tone: direction,
      head: from ? t('review:impact.from', { effect: head, date: formatDate(isoOf(from), language) }) : head,
      names: people.map((person) => (person.username ? personName(person) : t('review:impact.newUser'))),
      further: targets.map(({ name }) => name || t('review:impact.newAsset')),
    };
  };
  return (
    <div className={styles.root}>
      {moves.length > 0 && <Lines label={t('tree.nodes')} items={moves} lineOf={lineOfMove} />}
      {effects.length > 0 ? (
        <Lines label={t('effect')} items={effects} lineOf={lineOfEffect} />
      ) : (
        <span className={styles.quiet}>{t('effect.none')}</span>
      )}
    </div>
  );
}
