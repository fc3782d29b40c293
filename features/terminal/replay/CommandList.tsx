import { makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { CommandRow } from '@contract/endpoints/sessions';
import { Ruling, wasRuledOn } from '@features/sessions/public';
import { Keys } from '@kit/commands/Keys';
import { useText } from '@kit/text/useText';
import { PHONE } from '@kit/ui/layout';
import { Finder } from '../Finder';
import { clockText } from './clockText';

const MOST_SHOWN = 500;

/** A command's place in its recording, in seconds. */
export interface Moment {
  command: CommandRow;
  at: number;
  /** A little later, when the start of its output is on the screen too. */
  shownAt: number;
}

const useStyles = makeStyles({
  time: { flexShrink: 0, minWidth: '36px', color: tokens.colorNeutralForeground3, fontVariantNumeric: 'tabular-nums' },
  command: { display: 'flex', flexDirection: 'column', flex: 1, minWidth: 0 },
  input: { fontFamily: tokens.fontFamilyMonospace, fontSize: '13px', overflowWrap: 'anywhere' },
  hints: {
    display: 'flex',
    flexWrap: 'wrap',
    gap: '4px 12px',
    padding: '8px 12px',
    color: tokens.colorNeutralForeground3,
    fontSize: tokens.fontSizeBase200,
    [PHONE]: { display: 'none' },
  },
});

interface CommandListProps {
  moments: readonly Moment[];
  current: Moment | undefined;
  onJump: (moment: Moment) => void;
}

export function CommandList({ moments, current, onJump }: CommandListProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const [text, setText] = useState('');
  const found = moments.filter(({ command }) => command.input.toLowerCase().includes(text.trim().toLowerCase()));
  // A long session shows the commands around the present one, and the search covers them all.
  const page = Math.floor(Math.max(0, current ? found.indexOf(current) : 0) / (MOST_SHOWN / 2));
  const first = Math.max(0, (page - 0.5) * (MOST_SHOWN / 2));
  const shown = found.slice(first, first + MOST_SHOWN);
  const items = shown.map((moment) => ({
    key: moment.command.id,
    isCurrent: moment === current,
    choose: () => onJump(moment),
    content: (
      <>
        <span className={styles.time}>{clockText(moment.at)}</span>
        <span className={styles.command}>
          <span className={styles.input}>{moment.command.input.slice(0, 300)}</span>
          {wasRuledOn(moment.command) && <Ruling row={moment.command} />}
        </span>
      </>
    ),
  }));
  return (
    <>
      <Finder label={t('terminal:findCommand')} text={text} onText={setText} items={items}>
        {found.length === 0 && t(moments.length === 0 ? 'terminal:noCommands' : 'noMatches')}
        {shown.length < found.length && t('terminal:partlyShown', { shown: shown.length, total: found.length })}
      </Finder>
      <div className={styles.hints}>
        <span>
          <Keys keys="j" /> {t('terminal:nextCommand')}
        </span>
        <span>
          <Keys keys="k" /> {t('terminal:previousCommand')}
        </span>
      </div>
    </>
  );
}
