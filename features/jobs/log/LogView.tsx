import { makeStyles, tokens } from '@fluentui/react-components';
import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import { parseSpans, type Span, type TerminalText } from './terminalText';

/** Each is legible on the dark ground, black included. The bright eight share them. */
const COLOURS = ['#9aa4b2', '#ff8a80', '#7ee2a0', '#f2cc60', '#82b8ff', '#d9a7ff', '#6fdde3', '#e6e9ee'];

const NEAR_THE_END = 40;

const useStyles = makeStyles({
  log: {
    flex: 1,
    minHeight: '120px',
    overflowY: 'auto',
    padding: '12px 14px',
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusLarge,
    backgroundColor: '#14171c',
    color: '#e6e9ee',
    colorScheme: 'dark',
    fontFamily: tokens.fontFamilyMonospace,
    fontSize: '13px',
    lineHeight: '20px',
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
});

const Block = memo(function Block({ spans }: { spans: readonly Span[] }): ReactNode {
  return (
    <div>
      {spans.map(({ text, colour, isBold }, index) => (
        <span
          key={index}
          style={{
            color: colour === undefined ? undefined : COLOURS[colour % 8],
            fontWeight: isBold ? 600 : undefined,
          }}
        >
          {text}
        </span>
      ))}
    </div>
  );
});

/** Ordinary text, so the browser can find, select and read it. It follows the end until the reader scrolls away. */
export function LogView({ label, text }: { label: string; text: TerminalText }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    if (isFollowing.current) element.current?.scrollTo({ top: element.current.scrollHeight });
  }, [text]);
  return (
    <div
      ref={element}
      role="log"
      aria-label={label}
      // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard has to reach it
      tabIndex={0}
      className={useStyles().log}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
        (isFollowing.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END)
      }
    >
      {text.blocks.map((spans, index) => (
        <Block key={index} spans={spans} />
      ))}
      <Block spans={parseSpans(text.rest, text.look)[0]} />
    </div>
  );
}
