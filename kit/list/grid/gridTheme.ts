import { tokens } from '@fluentui/react-components';
import { themeQuartz } from 'ag-grid-community';
import { CELL_PADDING, HEADER_HEIGHT, ROW_HEIGHT } from '../table/layout';

/** Made of Fluent's tokens, which are CSS variables, so the grid follows the theme with no code of its own. */
export const gridTheme = themeQuartz.withParams({
  accentColor: tokens.colorCompoundBrandStroke,
  backgroundColor: tokens.colorNeutralBackground1,
  foregroundColor: tokens.colorNeutralForeground1,
  borderColor: tokens.colorNeutralStroke3,
  headerBackgroundColor: tokens.colorNeutralBackground1,
  headerTextColor: tokens.colorNeutralForeground3,
  headerRowBorder: { color: tokens.colorNeutralStroke2 },
  rowHoverColor: tokens.colorSubtleBackgroundHover,
  headerColumnResizeHandleColor: tokens.colorNeutralStroke1,
  pinnedColumnBorder: false,
  browserColorScheme: 'inherit',
  fontFamily: 'inherit',
  fontSize: 14,
  dataFontSize: 14,
  headerFontSize: 13,
  headerFontWeight: 500,
  rowHeight: ROW_HEIGHT,
  headerHeight: HEADER_HEIGHT - 1,
  cellHorizontalPadding: CELL_PADDING,
  wrapperBorder: false,
  wrapperBorderRadius: 0,
});
