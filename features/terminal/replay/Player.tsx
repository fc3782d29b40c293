import { makeStyles, Select, Spinner, Switch, tokens } from '@fluentui/react-components';
import { PauseRegular } from '@fluentui/react-icons/svg/pause';
import { PlayRegular } from '@fluentui/react-icons/svg/play';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { useText } from '@kit/text/useText';
import { PHONE } from '@kit/ui/layout';
import { TerminalView, useTerminal } from '../TerminalView';
import type { Cast } from './Cast';
import { clockText } from './clockText';
import { CommandList, type Moment } from './CommandList';
import { Projector } from './Projector';
import { SidePanel } from './SidePanel';
import { Transcript } from './Transcript';

const SPEEDS = [0.5, 1, 2, 4, 8, 16];
const FRAME = 50;
const STEP_SECONDS = 5;
/** After this many milliseconds the player says that the screen is not yet that of the clock. */
const SLOW_DRAWING = 400;

const useStyles = makeStyles({
  root: { flex: 1, minHeight: 0, display: 'flex', [PHONE]: { flexDirection: 'column' } },
  stage: { flex: 1, minWidth: 0, minHeight: 0, display: 'flex', flexDirection: 'column' },
  controls: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '0 8px', padding: '6px 12px' },
  position: { flex: '1 1 160px', height: '32px', accentColor: tokens.colorCompoundBrandBackground },
  clock: { fontVariantNumeric: 'tabular-nums', color: tokens.colorNeutralForeground2 },
});

/** Enter and Space belong to whichever control has the focus. */
const isOutsideControls = ({ target }: KeyboardEvent): boolean =>
  !(target instanceof Element && target.closest('button, input, select, a'));

interface PlayerProps {
  cast: Cast;
  moments: readonly Moment[];
  /** In seconds. Until the recording is whole, it is the session's. */
  duration: number;
  /** How far the recording has arrived, in seconds. */
  arrived: number;
}

export function Player({ cast, moments, duration, arrived }: PlayerProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const terminal = useTerminal(false);
  const projector = useMemo(() => new Projector(terminal, cast), [terminal, cast]);
  const [query] = useSearchParams();
  const linkedSeconds = /^\d+(\.\d+)?$/.test(query.get('seconds') ?? '') ? Number(query.get('seconds')) : undefined;
  const linked = linkedSeconds ?? moments.find(({ command }) => command.id === query.get('command'))?.shownAt;
  const [wanted, setTime] = useState(linked ?? 0);
  const time = Math.min(wanted, duration);
  const hasArrived = time <= arrived;
  const [isBehind, setBehind] = useState(false);
  const [isPaused, setPaused] = useState(linked !== undefined);
  const [speed, setSpeed] = useState(1);
  const [skipsIdle, setSkipsIdle] = useState(true);
  const isPlaying = !isPaused && time < duration;

  useEffect(() => {
    if (!hasArrived) return;
    const timer = setTimeout(() => setBehind(true), SLOW_DRAWING);
    void projector.show(time).then(() => {
      clearTimeout(timer);
      setBehind(false);
    });
  }, [projector, time, hasArrived, arrived]);
  useEffect(() => {
    if (!isPlaying) return undefined;
    let last = performance.now();
    const timer = setInterval(() => {
      const seconds = (speed * (performance.now() - last)) / 1000;
      last = performance.now();
      setTime((before) => cast.advance(before, seconds, skipsIdle));
    }, FRAME);
    return () => clearInterval(timer);
  }, [cast, isPlaying, speed, skipsIdle]);

  const seek = (to: number): void => setTime(Math.max(0, Math.min(duration, to)));
  const stopAt = (seconds: number): void => {
    seek(seconds);
    setPaused(true);
  };
  const jumpTo = (moment: Moment | undefined): void => moment && stopAt(moment.shownAt);
  const current = moments.findLastIndex(({ at }) => at <= time);
  const toggle: Command = {
    id: 'play',
    title: t(isPlaying ? 'terminal:pause' : 'terminal:play'),
    icon: isPlaying ? <PauseRegular /> : <PlayRegular />,
    keys: 'space',
    accepts: isOutsideControls,
    run() {
      if (time >= duration) setTime(0);
      setPaused(isPlaying);
    },
  };
  const moves: Command[] = [
    { id: 'back', title: t('terminal:stepBack'), keys: 'arrowleft', run: () => seek(time - STEP_SECONDS) },
    { id: 'forward', title: t('terminal:stepForward'), keys: 'arrowright', run: () => seek(time + STEP_SECONDS) },
    { id: 'previous', title: t('terminal:previousCommand'), keys: 'k', run: () => jumpTo(moments[current - 1]) },
    { id: 'next', title: t('terminal:nextCommand'), keys: 'j', run: () => jumpTo(moments[current + 1]) },
  ];
  return (
    <div className={styles.root}>
      <CommandScope
        title={t('sessions:replay')}
        rank="page"
        commands={[toggle, ...moves.map((move) => ({ ...move, keysOnly: true }))]}
      />
      <div className={styles.stage}>
        <TerminalView terminal={terminal} />
        <div className={styles.controls}>
          <CommandButton command={toggle} appearance="primary" iconOnly />
          <input
            type="range"
            className={styles.position}
            aria-label={t('terminal:position')}
            aria-valuetext={clockText(time)}
            max={Math.max(1, Math.ceil(duration))}
            value={time < duration ? Math.floor(time) : Math.ceil(time)}
            onChange={({ target }) => seek(target.valueAsNumber)}
          />
          <span className={styles.clock} role="timer">
            {clockText(time)} / {clockText(duration)}
          </span>
          {(isBehind || !hasArrived) && <Spinner size="extra-tiny" label={t('terminal:seeking')} />}
          <Select aria-label={t('terminal:speed')} value={speed} onChange={(_, { value }) => setSpeed(Number(value))}>
            {SPEEDS.map((each) => (
              <option key={each} value={each}>
                {each}×
              </option>
            ))}
          </Select>
          <Switch
            label={t('terminal:skipIdle')}
            checked={skipsIdle}
            onChange={(_, { checked }) => setSkipsIdle(checked)}
          />
        </div>
      </div>
      <SidePanel
        first={linkedSeconds === undefined && moments.length > 0 ? 'commands' : 'transcript'}
        commands={<CommandList moments={moments} current={moments[current]} onJump={jumpTo} />}
        transcript={<Transcript cast={cast} time={time} isWhole={arrived >= duration} onJump={stopAt} />}
      />
    </div>
  );
}
