import {
  type BrandVariants,
  createDarkTheme,
  createLightTheme,
  FluentProvider,
  makeStaticStyles,
  makeStyles,
  tokens,
} from '@fluentui/react-components';
import { type ReactNode, useEffect } from 'react';
import { LOCALES } from '@contract/text/language';
import { useTexts } from '@kit/text/useText';
import { useMediaQuery } from '@kit/ui/layout';
import { useAppSelector } from '@store/hooks';

const BRAND: BrandVariants = {
  10: '#021416',
  20: '#042326',
  30: '#053136',
  40: '#063e43',
  50: '#074a50',
  60: '#08525a',
  70: '#095a61',
  80: '#0b6a72',
  90: '#16848c',
  100: '#38adb5',
  110: '#4fc0c6',
  120: '#6fcdd2',
  130: '#8fd8dc',
  140: '#ade2e5',
  150: '#c9ecee',
  160: '#e6f5f6',
};

const FONTS = {
  fontFamilyBase: "Inter, 'Segoe UI', system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif",
  fontFamilyMonospace: "ui-monospace, 'Cascadia Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace",
};

const LIGHT = { ...createLightTheme(BRAND), ...FONTS };
// Fluent's own red is too faint on its dark surfaces.
const DARK = { ...createDarkTheme(BRAND), ...FONTS, colorStatusDangerForeground1: '#ec8e96' };

const useBaseStyles = makeStaticStyles({
  body: { margin: 0 },
  ':where(a, button):focus-visible': { outline: `2px solid ${tokens.colorCompoundBrandStroke}`, outlineOffset: '-2px' },
});

const useStyles = makeStyles({ root: { height: '100dvh', display: 'flex', flexDirection: 'column' } });

/** Applies the chosen theme and language. */
export function Theme({ children }: { children: ReactNode }): ReactNode {
  useBaseStyles();
  const styles = useStyles();
  const { i18n } = useTexts();
  const { theme, language } = useAppSelector(({ preferences }) => preferences);
  const prefersDark = useMediaQuery('(prefers-color-scheme: dark)');
  const isDark = theme === 'dark' || (theme === 'system' && prefersDark);
  useEffect(() => {
    document.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
  }, [isDark]);
  useEffect(() => {
    document.documentElement.lang = LOCALES[language];
    if (i18n.language !== language) void i18n.changeLanguage(language);
  }, [i18n, language]);
  // The layout is on an element of its own, because Fluent copies the provider's classes to every portal.
  return (
    <FluentProvider theme={isDark ? DARK : LIGHT}>
      <div className={styles.root}>{children}</div>
    </FluentProvider>
  );
}
