import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useAppSelector } from '@store/hooks';
import { selectIsTicked } from '@store/tables';
import { useText } from '../../text/useText';
import { useContent, useShape } from './model';
import { useTicking } from './ticks';

const useStyles = makeStyles({
  tick: {
    display: 'flex',
    alignItems: 'center',
    justifyContent: 'center',
    width: '32px',
    height: '32px',
    cursor: 'pointer',
    '& > input': {
      width: '16px',
      height: '16px',
      margin: 0,
      accentColor: tokens.colorCompoundBrandBackground,
      cursor: 'inherit',
    },
  },
});

interface TickBoxProps {
  label: string;
  state: boolean | 'mixed';
  onChange: () => void;
}

/** The browser's own checkbox, as every row has one. */
function TickBox({ label, state, onChange }: TickBoxProps): ReactNode {
  const markMixed = (input: HTMLInputElement | null): void => void (input && (input.indeterminate = state === 'mixed'));
  return (
    <label className={useStyles().tick}>
      <input
        ref={markMixed}
        type="checkbox"
        tabIndex={-1}
        aria-label={label}
        checked={state === true}
        onChange={onChange}
      />
    </label>
  );
}

export function TickCell({ row }: { row: unknown }): ReactNode {
  const shape = useShape();
  const t = useText();
  const { setTicked } = useTicking(shape);
  const isTicked = useAppSelector((state) => selectIsTicked(state, shape.table, shape.keyOf(row)));
  const label = t('list.tickRow', { name: shape.nameOf(row) });
  return <TickBox label={label} state={isTicked} onChange={() => setTicked([row], !isTicked)} />;
}

export function TickHeader(): ReactNode {
  const shape = useShape();
  const { rows } = useContent();
  const t = useText();
  const { setTicked } = useTicking(shape);
  const count = useAppSelector(
    (state) => rows.filter((row) => selectIsTicked(state, shape.table, shape.keyOf(row))).length,
  );
  const state = count > 0 && (count === rows.length || 'mixed');
  return <TickBox label={t('list.tickPage')} state={state} onChange={() => setTicked(rows, count < rows.length)} />;
}
