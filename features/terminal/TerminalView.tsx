import { makeStyles } from '@fluentui/react-components';
import { FitAddon } from '@xterm/addon-fit';
import { Terminal } from '@xterm/xterm';
import xtermStyles from '@xterm/xterm/css/xterm.css';
import { DateTime } from 'luxon';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { LARGEST_TERMINAL } from '@contract/sessions/terminal';
import { useViewer } from '@store/hooks';

/** Programs choose their colours for a dark screen, so it is dark in either theme. */
const THEME = { background: '#14181b', foreground: '#e4e7e9', selectionBackground: '#38adb566' };
const FONT = "ui-monospace, 'Cascadia Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const FONT_SIZES = { smallest: 5, usual: 14, largest: 18 };
const WATERMARKS = 24;

const useStyles = makeStyles({
  root: {
    position: 'relative',
    flex: 1,
    minWidth: 0,
    minHeight: 0,
    overflow: 'hidden',
    backgroundColor: THEME.background,
  },
  screen: { position: 'absolute', inset: '8px 0 4px 8px', '& .xterm-viewport': { display: 'none' } },
  watermark: {
    position: 'absolute',
    inset: '0 0 0 0',
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(280px, 1fr))',
    gridAutoRows: '180px',
    placeItems: 'center',
    pointerEvents: 'none',
    color: '#ffffff1f',
    '& > *': { transform: 'rotate(-20deg)', '::before': { content: 'attr(data-text)' } },
  },
});

/** A terminal for `TerminalView` to show. One that only shows output takes no keys and no place in the tab order. */
export function useTerminal(isInteractive: boolean): Terminal {
  const [terminal] = useState(
    () =>
      new Terminal({
        theme: THEME,
        fontFamily: FONT,
        fontSize: FONT_SIZES.usual,
        scrollback: 5000,
        minimumContrastRatio: 4.5,
        cursorBlink: isInteractive,
        disableStdin: !isInteractive,
      }),
  );
  return terminal;
}

/** Takes as many columns and rows as fit. */
function fitGrid(terminal: Terminal, fitter: FitAddon): void {
  const { cols = 0, rows = 0 } = fitter.proposeDimensions() ?? {};
  if (cols > 1 && rows > 0)
    terminal.resize(Math.min(cols, LARGEST_TERMINAL.columns), Math.min(rows, LARGEST_TERMINAL.rows));
}

/** Keeps somebody else's columns and rows, in the largest type that fits. */
function fitFont(terminal: Terminal, fitter: FitAddon): void {
  for (let size = FONT_SIZES.largest; size >= FONT_SIZES.smallest; size -= 1) {
    terminal.options.fontSize = size;
    const { cols = 0, rows = 0 } = fitter.proposeDimensions() ?? {};
    if (cols >= terminal.cols && rows >= terminal.rows) return;
  }
}

function Watermark(): ReactNode {
  const styles = useStyles();
  const { name, username } = useViewer().profile;
  const [opened] = useState(() => DateTime.now().toFormat('yyyy-MM-dd HH:mm'));
  return (
    <div className={styles.watermark} aria-hidden>
      {Array.from({ length: WATERMARKS }, (_, index) => (
        <span key={index} data-text={`${name}(${username}) ${opened}`} />
      ))}
    </div>
  );
}

export function TerminalView({ terminal }: { terminal: Terminal }): ReactNode {
  const styles = useStyles();
  const element = useRef<HTMLDivElement>(null);
  const hasWatermark = useViewer().settings.SECURITY_WATERMARK_ENABLED;
  useLayoutEffect(() => {
    const parent = element.current;
    if (!parent) return undefined;
    const isReadOnly = terminal.options.disableStdin;
    const fitter = new FitAddon();
    terminal.loadAddon(fitter);
    terminal.open(parent);
    // A hidden tab has no size, and keeps the one that it had.
    const fit = (): void => void (parent.clientWidth > 0 && (isReadOnly ? fitFont : fitGrid)(terminal, fitter));
    if (isReadOnly) {
      terminal.textarea?.setAttribute('tabindex', '-1');
      terminal.attachCustomKeyEventHandler(() => false);
      terminal.onResize(fit);
      // The page's keys are inert in a text area. It is needed only for copying a selection.
      parent.addEventListener('click', () => terminal.hasSelection() || terminal.blur());
    }
    fit();
    const observer = new ResizeObserver(fit);
    observer.observe(parent);
    return () => {
      observer.disconnect();
      // xterm still has work of its own queued for the next frame.
      setTimeout(() => terminal.dispose(), 100);
    };
  }, [terminal]);
  return (
    <div className={styles.root}>
      <style href="xterm" precedence="default">
        {xtermStyles}
      </style>
      <div ref={element} className={styles.screen} />
      {hasWatermark && <Watermark />}
    </div>
  );
}
