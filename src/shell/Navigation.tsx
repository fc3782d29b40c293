import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { ChevronDownRegular } from '@fluentui/react-icons/svg/chevron-down';
import { ChevronRightRegular } from '@fluentui/react-icons/svg/chevron-right';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { hasService } from '@contract/settings/publicSettings';
import { CommandMenu } from '@kit/commands/CommandControls';
import { type MenuSection, titleText } from '@kit/registry/catalogue';
import type { ExternalLink, Page, SectionName } from '@kit/registry/manifest';
import { Hint } from '@kit/ui/Hint';
import { TRUNCATE } from '@kit/ui/layout';
import { useTools } from '@kit/ui/useTools';
import { SECTION_ICONS } from './sectionIcons';
import { destinationCommand, linkAddress } from './useShellCommands';

/** These stay groups with one entry too, since the entry's own title would not say what it is. */
const ALWAYS_GROUPS: SectionName[] = ['applications', 'jobs', 'myApps'];

const useStyles = makeStyles({
  root: { flex: 1, display: 'flex', flexDirection: 'column', gap: '2px', overflowY: 'auto', paddingBottom: '8px' },
  item: {
    flexShrink: 0,
    display: 'flex',
    alignItems: 'center',
    gap: '10px',
    width: '100%',
    height: '34px',
    padding: '0 9px',
    boxSizing: 'border-box',
    border: 'none',
    borderRadius: tokens.borderRadiusLarge,
    backgroundColor: 'transparent',
    color: tokens.colorNeutralForeground2,
    font: 'inherit',
    textAlign: 'left',
    textDecorationLine: 'none',
    cursor: 'pointer',
    '& > svg': { flexShrink: 0 },
    ':hover': { backgroundColor: tokens.colorNeutralBackground2Hover },
  },
  child: { height: '32px', paddingLeft: '39px' },
  current: {
    backgroundColor: tokens.colorBrandBackground2,
    color: tokens.colorBrandForeground2,
    fontWeight: tokens.fontWeightSemibold,
    ':hover': { backgroundColor: tokens.colorBrandBackground2 },
  },
  blocked: { color: tokens.colorNeutralForegroundDisabled, cursor: 'not-allowed' },
  text: { ...TRUNCATE, flex: 1 },
});

interface EntryProps {
  entry: Page | ExternalLink;
  icon?: ReactElement;
  isCurrent: boolean;
  showsText: boolean;
  onNavigate?: () => void;
}

/** `scrollIntoView` would also move the place from which Tab goes on. */
function bringIntoSight(link: HTMLElement | null): void {
  const menu = link?.parentElement;
  if (link && menu)
    menu.scrollTop += Math.max(0, link.getBoundingClientRect().bottom - menu.getBoundingClientRect().bottom);
}

function Entry({ entry, icon, isCurrent, showsText, onNavigate }: EntryProps): ReactNode {
  const styles = useStyles();
  const { viewer, t } = useTools();
  const title = titleText(entry.title, t);
  const className = mergeClasses(styles.item, !icon && styles.child, isCurrent && styles.current);
  const content = (
    <>
      {icon}
      {showsText && <span className={styles.text}>{title}</span>}
    </>
  );
  const naming = { 'aria-label': title, title: showsText ? undefined : title };
  if ('path' in entry)
    return (
      <Link
        ref={isCurrent ? bringIntoSight : undefined}
        to={entry.path}
        className={className}
        aria-current={isCurrent ? 'page' : undefined}
        {...naming}
        onClick={onNavigate}
      >
        {content}
      </Link>
    );
  if (hasService(viewer.settings, entry.service))
    return (
      <a href={linkAddress(entry, viewer)} target="_blank" rel="noreferrer" className={className} {...naming}>
        {content}
      </a>
    );
  const reason = t(`blocked.${entry.service}`);
  return (
    <Hint content={reason} description={reason} side="after">
      <button type="button" aria-disabled aria-label={title} className={mergeClasses(className, styles.blocked)}>
        {content}
      </button>
    </Hint>
  );
}

/** One group is open at a time: that of the current page, until the user opens another. */
export function Navigation({ isOpen, onNavigate }: { isOpen: boolean; onNavigate?: () => void }): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { catalogue, t } = tools;
  const page = catalogue.pageAt(useLocation().pathname)?.page;
  const currentId = page?.parent ?? page?.id;
  const currentSection = catalogue.menu.find(({ entries }) => entries.some(({ id }) => id === currentId))?.name;
  const [choice, setChoice] = useState<{ section?: SectionName; madeIn?: SectionName }>();
  const openSection = choice && choice.madeIn === currentSection ? choice.section : currentSection;

  const renderSection = ({ name, entries }: MenuSection): ReactNode => {
    const Icon = SECTION_ICONS[name];
    const icon = <Icon fontSize={20} />;
    const title = t(`navigation:section.${name}`);
    const renderEntry = (entry: Page | ExternalLink, entryIcon?: ReactElement): ReactNode => (
      <Entry
        key={entry.id}
        entry={entry}
        icon={entryIcon}
        isCurrent={entry.id === currentId}
        showsText={isOpen}
        onNavigate={onNavigate}
      />
    );
    if (entries.length === 1 && !ALWAYS_GROUPS.includes(name)) return entries.map((entry) => renderEntry(entry, icon));
    if (!isOpen) {
      return (
        <CommandMenu key={name} commands={entries.map((entry) => destinationCommand(entry, tools))}>
          <button
            type="button"
            className={mergeClasses(styles.item, name === currentSection && styles.current)}
            aria-label={title}
            title={title}
          >
            {icon}
          </button>
        </CommandMenu>
      );
    }
    const isExpanded = name === openSection;
    return [
      <button
        key={name}
        type="button"
        className={styles.item}
        aria-expanded={isExpanded}
        onClick={() => setChoice({ section: isExpanded ? undefined : name, madeIn: currentSection })}
      >
        {icon}
        <span className={styles.text}>{title}</span>
        {isExpanded ? <ChevronDownRegular /> : <ChevronRightRegular />}
      </button>,
      ...(isExpanded ? entries.map((entry) => renderEntry(entry)) : []),
    ];
  };
  return (
    <nav className={styles.root} aria-label={t('shell.menu')}>
      {catalogue.menu.flatMap(renderSection)}
    </nav>
  );
}
