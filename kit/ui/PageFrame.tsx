import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { ArrowLeftRegular } from '@fluentui/react-icons/svg/arrow-left';
import { type ReactNode, useContext, useEffect } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { useViewer } from '@store/hooks';
import { PagePresenceContext } from '@store/pagePresence';
import { PageContext, titleText, useCatalogue } from '../registry/catalogue';
import { useLanguage, useText } from '../text/useText';
import { LOCALES } from '@contract/text/language';
import { PHONE } from './layout';

const LONGEST_TITLE = 80;

const useStyles = makeStyles({
  root: {
    flex: 1,
    minHeight: 0,
    minWidth: 0,
    display: 'flex',
    flexDirection: 'column',
    gap: '12px',
    padding: '16px 24px 0',
    [PHONE]: { padding: '12px 12px 0' },
  },
  header: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px', minHeight: '32px' },
  title: {
    margin: 0,
    minWidth: 0,
    maxWidth: 'calc(100% - 40px)',
    fontSize: tokens.fontSizeBase500,
    lineHeight: tokens.lineHeightBase500,
    fontWeight: tokens.fontWeightSemibold,
    overflowWrap: 'anywhere',
  },
  count: { color: tokens.colorNeutralForeground3, fontVariantNumeric: 'tabular-nums' },
  actions: { marginLeft: 'auto', display: 'flex', gap: '8px' },
});

/** Goes back in history, or up to the parent page when this is the tab's first page. */
export function useGoBack(): () => void {
  const navigate = useNavigate();
  const isFirstPage = useLocation().key === 'default';
  const parent = useCatalogue().linkToPage(useContext(PageContext)?.parent ?? '');
  return () => void (isFirstPage ? navigate(parent ?? '/') : navigate(-1));
}

export function usePageTitle(): string {
  const page = useContext(PageContext);
  const t = useText();
  return page ? titleText(page.title, t) : '';
}

interface PageFrameProps {
  /** The route's own title by default. */
  title?: string;
  count?: number;
  actions?: ReactNode;
  children: ReactNode;
}

/** A page's heading and the space under it. A page below another one gets a back button. */
export function PageFrame({ title, count, actions, children }: PageFrameProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const goBack = useGoBack();
  const hasParent = useContext(PageContext)?.parent !== undefined;
  const routeTitle = usePageTitle();
  const characters = Array.from(title ?? routeTitle);
  const heading = characters.slice(0, LONGEST_TITLE).join('') + (characters.length > LONGEST_TITLE ? '...' : '');
  const product = useViewer().settings.LOGIN_TITLE;
  const windowTitle = [heading, product].filter(Boolean).join(' · ');
  const presence = useContext(PagePresenceContext);
  useEffect(() => {
    const nameWindow = (): void => {
      if (presence.isShown) document.title = windowTitle;
    };
    nameWindow();
    return presence.watch(nameWindow);
  }, [windowTitle, presence]);
  return (
    <div className={styles.root}>
      <div className={styles.header}>
        {hasParent && (
          <Button appearance="subtle" icon={<ArrowLeftRegular />} aria-label={t('back')} onClick={goBack} />
        )}
        <h1 className={styles.title}>{heading}</h1>
        {count !== undefined && <span className={styles.count}>{count.toLocaleString(LOCALES[language])}</span>}
        {actions && (
          <div className={styles.actions} role="group" aria-label={t('pageActions')}>
            {actions}
          </div>
        )}
      </div>
      {children}
    </div>
  );
}
