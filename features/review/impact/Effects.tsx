import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { formatDate } from '@kit/text/dates';
import { useLanguage, useText } from '@kit/text/useText';
import { actionNames, isoOf } from '../parts/links';
import type { ReviewWorker } from '../worker/ReviewWorker';
import { type Excerpt, mapExcerpt } from './excerpt';
import { type Line, Lines } from './Lines';
import type { EffectRow, MoveRow, NamesRow } from './preview';

const useStyles = makeStyles({
  root: { display: 'grid', gap: '10px' },
  quiet: { color: tokens.colorNeutralForeground3 },
});

interface EffectsProps {
  /** It holds the names that are not shown yet. */
  worker: ReviewWorker;
  effects: Excerpt<EffectRow>;
  moves: Excerpt<MoveRow>;
}

/** Where hosts go, and who gains and loses what. */
export function Effects({ worker, effects, moves }: EffectsProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const namesOf = ({ list, count, first }: NamesRow, unnamed: 'newUser' | 'newAsset'): Excerpt<string> =>
    mapExcerpt(
      { count, first, read: (offset, limit) => worker.run('previewedNames', list, offset, limit) },
      (name) => name || t(`review:impact.${unnamed}`),
    );
  const lineOfMove = ({ from, to, names }: MoveRow): Line => ({
    tone: 'move',
    head: `${from} → ${to}`,
    names: namesOf(names, 'newAsset'),
  });
  const lineOfEffect = ({ direction, from, onlyActions, systemUsers, people, targets }: EffectRow): Line => {
    const what = onlyActions ? actionNames(onlyActions, t) : t('review:impact.access');
    const head = t(`review:impact.${direction}`, { count: people.count, what, as: systemUsers.join(', ') });
    return {
      tone: direction,
      head: from ? t('review:impact.from', { effect: head, date: formatDate(isoOf(from), language) }) : head,
      names: namesOf(people, 'newUser'),
      further: namesOf(targets, 'newAsset'),
    };
  };
  return (
    <div className={styles.root}>
      {moves.count > 0 && <Lines label={t('tree.nodes')} lines={mapExcerpt(moves, lineOfMove)} />}
      {effects.count > 0 ? (
        <Lines label={t('effect')} lines={mapExcerpt(effects, lineOfEffect)} />
      ) : (
        <span className={styles.quiet}>{t('effect.none')}</span>
      )}
    </div>
  );
}
