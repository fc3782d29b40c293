import { Button, makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { CommandScope } from '../../commands/CommandScope';
import { useText } from '../../text/useText';
import { Notice } from '../../transfer/Notice';
import type { Matches } from '../data/useMatches';
import type { Viewing } from './useListView';

const useStyles = makeStyles({ notices: { display: 'grid', gap: '6px', marginBottom: '6px' } });

/** Says where the rows are not simply what the address asks for, and offers the other readings. */
export default function ViewNotices({
  viewing,
  readings,
  notice,
}: {
  viewing: Viewing;
  readings: Matches['readings'];
  notice: string | undefined;
}): ReactNode {
  const t = useText();
  const styles = useStyles();
  const { view, change } = viewing;
  const notices = Object.entries(readings).map(([key, { parameter, others }]) => {
    if (others.length === 0) return null;
    const commands = others.map(({ value, label }) => ({
      id: `${key}=${value}`,
      title: t('query.show', { name: label }),
      run: () => change({ [key]: value }),
    }));
    const text = t(parameter === undefined ? 'query.fitsSeveral' : 'query.earlierHolders', {
      name: view.filters[key] ?? '',
    });
    const buttons = commands.map(({ id, title, run }) => (
      <Button key={id} size="small" onClick={run}>
        {title}
      </Button>
    ));
    return (
      <Notice key={key} intent="info" actions={buttons}>
        {text}
        <CommandScope title={t('list.search')} rank="part" commands={commands} />
      </Notice>
    );
  });
  return (
    <div className={styles.notices}>
      {view.range?.isStandIn && <Notice intent="warning">{t('range.standIn')}</Notice>}
      {notice && <Notice intent="warning">{notice}</Notice>}
      {notices}
    </div>
  );
}
