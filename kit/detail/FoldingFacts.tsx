import { Link, makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { CommandScope } from '../commands/CommandScope';
import { useText } from '../text/useText';
import { EMPTY_MARK } from '../values/basicFormatters';

const useStyles = makeStyles({
  root: { '& [hidden]': { display: 'none' } },
  toggle: { alignSelf: 'flex-start', fontSize: tokens.fontSizeBase200 },
});

const showsNothing = (value: Element): boolean =>
  ['', EMPTY_MARK].includes(value.textContent.trim()) && !value.querySelector('svg, img, input');

/**
 * Folds the empty ones of the facts inside it away. It goes by what is drawn, since only a fact's own cell knows
 * whether it has anything to say, and may learn that late.
 */
export function FoldingFacts({ children }: { children: ReactNode }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const root = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  const [count, setCount] = useState(0);
  useLayoutEffect(() => {
    const facts = root.current;
    if (!facts) return undefined;
    const fold = (): void => {
      const values = [...facts.querySelectorAll('dd')];
      for (const value of values) value.parentElement?.toggleAttribute('hidden', !isOpen && showsNothing(value));
      setCount(values.filter(showsNothing).length);
    };
    fold();
    const observer = new MutationObserver(fold);
    observer.observe(facts, { childList: true, characterData: true, subtree: true });
    return () => observer.disconnect();
  }, [isOpen]);
  const title = isOpen ? t('detail.hideEmpty') : t('detail.showEmpty', { count });
  const toggle = (): void => setOpen(!isOpen);
  return (
    <>
      <div ref={root} className={styles.root}>
        {children}
      </div>
      {count > 0 && (
        <>
          <CommandScope title={t('detail.facts')} rank="part" commands={[{ id: 'emptyFacts', title, run: toggle }]} />
          <Link className={styles.toggle} aria-expanded={isOpen} onClick={toggle}>
            {title}
          </Link>
        </>
      )}
    </>
  );
}
