import { makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons/svg/arrow-download';
import { ChevronDownRegular } from '@fluentui/react-icons/svg/chevron-down';
import { ChevronUpRegular } from '@fluentui/react-icons/svg/chevron-up';
import { CopyRegular } from '@fluentui/react-icons/svg/copy';
import { type ReactNode, useState } from 'react';
import { useLocation, useParams } from 'react-router-dom';
import type { Found } from '@contract/sessions/findInLine';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { copyAndSay } from '@kit/ui/clipboard';
import { saveBlob } from '@kit/ui/saveBlob';
import { useTools } from '@kit/ui/useTools';
import { Finder } from '../Finder';
import type { Cast } from './Cast';
import { clockText } from './clockText';
import { MOST_FOUND, wholeTranscript } from './transcriptLines';
import { useFinds, usePageAt } from './useTranscript';

/** Of the recording, in bytes. Reading more takes longer than a browser keeps the clipboard open after a press. */
const LARGEST_COPIED = 8 * 1024 * 1024;

const LONGEST_LINE = 2000;

const useStyles = makeStyles({
  time: {
    flexShrink: 0,
    minWidth: '36px',
    color: tokens.colorNeutralForeground3,
    fontSize: tokens.fontSizeBase200,
    fontVariantNumeric: 'tabular-nums',
    userSelect: 'none',
    margin: '-5px 0',
  },
  line: {
    flex: 1,
    minWidth: 0,
    margin: '-5px 0',
    fontFamily: tokens.fontFamilyMonospace,
    fontSize: tokens.fontSizeBase200,
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
  tools: { display: 'flex', alignItems: 'center', gap: '4px', padding: '6px 8px' },
});

interface TranscriptProps {
  cast: Cast;
  time: number;
  /** Whether all of the recording has arrived. */
  isWhole: boolean;
  onJump: (seconds: number) => void;
}

export function Transcript({ cast, time, isWhole, onJump }: TranscriptProps): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { t } = tools;
  const { id = '' } = useParams();
  const linkedLine = new URLSearchParams(useLocation().hash.slice(1)).get('line') ?? '';
  const [picked, setPicked] = useState<Found>({ line: linkedLine, seconds: time });
  const [text, setText] = useState('');
  const [isReading, setReading] = useState(false);
  const wanted = text.trim();
  const page = usePageAt(cast, time, picked);
  const { finds, isSearching } = useFinds(cast, wanted, isWhole);
  const rows = wanted ? finds.slice(0, MOST_FOUND).map((row) => ({ ...row, isCurrent: undefined })) : page.rows;
  const items = rows.map(({ line, seconds, isCurrent }, index) => ({
    key: String(index),
    isCurrent,
    choose() {
      // The click that ends marking some text is not meant as a jump.
      if (document.activeElement?.role === 'option' && getSelection()?.isCollapsed === false) return;
      setPicked({ line, seconds });
      onJump(seconds);
    },
    content: (
      <>
        <span className={styles.time}>{clockText(seconds)}</span>
        <span className={styles.line}>{line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line}</span>
      </>
    ),
  }));

  const withWhole = (use: (whole: Blob) => unknown): void => {
    setReading(true);
    void wholeTranscript(cast)
      .then(use)
      .catch(tools.reportFailure)
      .finally(() => setReading(false));
  };
  const notYet = isWhole && !isReading ? undefined : t('terminal:transcript.reading');
  const isTooLarge = cast.parts.reduce((sum, { content }) => sum + content.size, 0) > LARGEST_COPIED;
  const commands: Command[] = [
    {
      id: 'copyTranscript',
      title: t('terminal:transcript.copy'),
      icon: <CopyRegular />,
      blocked: isTooLarge ? t('terminal:transcript.tooLarge') : notYet,
      run: () => withWhole(async (whole) => copyAndSay(await whole.text(), tools)),
    },
    {
      id: 'saveTranscript',
      title: t('terminal:transcript.save'),
      icon: <ArrowDownloadRegular />,
      blocked: notYet,
      run: () => withWhole((whole) => saveBlob(`${id}.txt`, whole)),
    },
    ...(['earlier', 'later'] as const).map((way) => ({
      id: way,
      title: t(`terminal:transcript.${way}`),
      icon: way === 'earlier' ? <ChevronUpRegular /> : <ChevronDownRegular />,
      keys: way === 'earlier' ? '[' : ']',
      blocked: page[way] && !wanted ? undefined : t('terminal:transcript.noMore'),
      run: () => page[way]?.(),
    })),
  ];
  return (
    <>
      <CommandScope title={t('terminal:transcript')} rank="part" commands={commands} />
      <Finder
        label={t('terminal:transcript.find')}
        text={text}
        onText={setText}
        items={items}
        isStale={isSearching && finds.length === 0}
      >
        {wanted && !isSearching && finds.length === 0 && t('noMatches')}
        {finds.length > MOST_FOUND && t('terminal:transcript.firstFinds', { shown: MOST_FOUND })}
      </Finder>
      <div className={styles.tools}>
        {commands.map((command) => (
          <CommandButton key={command.id} command={command} appearance="subtle" iconOnly />
        ))}
        {(isSearching || isReading) && <Spinner size="extra-tiny" label={t('terminal:transcript.reading')} />}
      </div>
    </>
  );
}
