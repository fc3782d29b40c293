import { makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import { Keys } from '@kit/commands/Keys';
import { useText } from '@kit/text/useText';
import { PHONE } from '@kit/ui/layout';
import { Status } from '@kit/values/basicFormatters';
import { Finder } from '../Finder';
import { clockText } from './clockText';

const MOST_SHOWN = 500;

/** A command's place in its recording, in seconds. */
export interface Moment {
  id: string;
  input: string;
  /** What became of a command that a filter stopped. */
  warning?: string;
  at: number;
  /** A little later, when the start of its output is on the screen too. */
  shownAt: number;
}

const useStyles = makeStyles({
  time: { flexShrink: 0, minWidth: '36px', color: tokens.colorNeutralForeground3, fontVariantNumeric: 'tabular-nums' },
  input: { flex: 1, minWidth: 0, fontFamily: tokens.fontFamilyMonospace, fontSize: '13px', overflowWrap: 'anywhere' },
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
  const found = moments.filter(({ input }) => input.toLowerCase().includes(text.trim().toLowerCase()));
  // A long session shows the commands around the present one, and the search covers them all.
  const page = Math.floor(Math.max(0, current ? found.indexOf(current) : 0) / (MOST_SHOWN / 2));
  const first = Math.max(0, (page - 0.5) * (MOST_SHOWN / 2));
  const shown = found.slice(first, first + MOST_SHOWN);
  const items = shown.map((moment) => ({
    key: moment.id,
    isCurrent: moment === current,
    choose: () => onJump(moment),
    content: (
      <>
        <span className={styles.time}>{clockText(moment.at)}</span>
        <span className={styles.input}>{moment.input.slice(0, 300)}</span>
        {moment.warning && <Status tone="bad">{moment.warning}</Status>}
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
