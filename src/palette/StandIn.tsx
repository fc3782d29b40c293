import { makeStyles } from '@fluentui/react-components';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { HeldKeys, holdText } from '@kit/commands/heldKeys';
import { useText } from '@kit/text/useText';

const useStyles = makeStyles({ input: { position: 'fixed', top: '120px', left: '50%', width: '1px', opacity: 0 } });

function handOver(input: HTMLInputElement): void {
  holdText(input.value);
  input.value = '';
}

/** Has the focus while the palette's code loads. Pasted or composed text would otherwise go into a form beneath. */
export function StandIn(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  return (
    <>
      <input
        ref={input}
        className={useStyles().input}
        aria-label={useText()('palette.prompt')}
        onInput={({ currentTarget, nativeEvent }) => nativeEvent.isComposing || handOver(currentTarget)}
        onCompositionEnd={({ currentTarget }) => handOver(currentTarget)}
      />
      <HeldKeys />
    </>
  );
}
