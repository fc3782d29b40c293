import { makeStyles, mergeClasses, Tab, TabList, tokens } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import { CommandScope } from '@kit/commands/CommandScope';
import { useText } from '@kit/text/useText';
import { PHONE } from '@kit/ui/layout';

const useStyles = makeStyles({
  root: {
    flexShrink: 0,
    width: '340px',
    display: 'flex',
    flexDirection: 'column',
    borderLeft: `1px solid ${tokens.colorNeutralStroke2}`,
    [PHONE]: { width: 'auto', height: '40%', borderLeftStyle: 'none' },
  },
  wide: { width: 'max(340px, 36%)', [PHONE]: { width: 'auto' } },
});

const SIDES = ['commands', 'transcript'] as const;
type Side = (typeof SIDES)[number];

/** What stands beside the player. The keys 1 and 2 switch, as they do between any tabs. */
export function SidePanel({ first, ...content }: { first: Side } & Record<Side, ReactNode>): ReactNode {
  const styles = useStyles();
  const t = useText();
  const [side, setSide] = useState(first);
  const titles = { commands: t('navigation:commands'), transcript: t('terminal:transcript') };
  const commands = SIDES.map((id, index) => ({ id, title: titles[id], keys: `${index + 1}`, run: () => setSide(id) }));
  return (
    <section className={mergeClasses(styles.root, side === 'transcript' && styles.wide)} aria-label={titles[side]}>
      <CommandScope title={t('tabs')} rank="page" commands={commands} />
      <TabList size="small" selectedValue={side} onTabSelect={(_, { value }) => setSide(value as Side)}>
        {SIDES.map((each) => (
          <Tab key={each} value={each}>
            {titles[each]}
          </Tab>
        ))}
      </TabList>
      {content[side]}
    </section>
  );
}
