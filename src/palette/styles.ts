import { makeStyles, tokens } from '@fluentui/react-components';
import { TRUNCATE } from '@kit/ui/layout';

export const usePaletteStyles = makeStyles({
  surface: {
    top: 'min(14vh, 120px)',
    bottom: 'auto',
    maxWidth: 'min(620px, 96vw)',
    padding: 0,
    overflow: 'hidden',
    '& [cmdk-input]': {
      flex: 1,
      minWidth: 0,
      height: '48px',
      border: 'none',
      outlineStyle: 'none',
      backgroundColor: 'transparent',
      color: 'inherit',
      font: 'inherit',
      fontSize: tokens.fontSizeBase400,
    },
    '& [cmdk-list]': { minHeight: 0, overflowY: 'auto', padding: '4px 6px', scrollPadding: '32px 0 6px' },
    '& [cmdk-group-heading]': {
      ...TRUNCATE,
      padding: '8px 10px 4px',
      color: tokens.colorNeutralForeground3,
      fontSize: tokens.fontSizeBase200,
    },
    '& [cmdk-item]': {
      display: 'flex',
      alignItems: 'center',
      height: '36px',

      borderRadius: tokens.borderRadiusLarge,
      cursor: 'pointer',
    },
    '& [cmdk-item][data-selected="true"]': {
      backgroundColor: tokens.colorBrandBackground2,
      // Seen only where the system forces its own colours.
      outline: '1px solid transparent',
    },
    '& [cmdk-item][data-disabled="true"]': { color: tokens.colorNeutralForeground4, cursor: 'default' },
  },
  prompt: {
    display: 'flex',
    alignItems: 'center',
    gap: '8px',
    padding: '0 16px',
    '& > span': { minWidth: 0, maxWidth: '26%' },
    borderBottom: `1px solid ${tokens.colorNeutralStroke2}`,
    '& > svg': { fontSize: '18px', color: tokens.colorNeutralForeground3 },
  },
  icon: {
    flexShrink: 0,
    display: 'inline-flex',
    width: '18px',
    fontSize: '18px',
    color: tokens.colorNeutralForeground3,
  },
  title: { ...TRUNCATE, flexShrink: 0, maxWidth: '80%', marginRight: 'auto' },
  quiet: { ...TRUNCATE, color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
  results: {
    position: 'relative',
    display: 'flex',
    flexDirection: 'column',
    height: 'min(380px, 56vh)',
    contain: 'strict',
  },
  line: { flex: 1, minWidth: 0, display: 'flex', alignItems: 'center', gap: '10px', height: '100%', padding: '0 10px' },
  more: { flexShrink: 0, display: 'flex', alignItems: 'center', gap: '2px', height: '100%', paddingRight: '8px' },
  spoken: { position: 'absolute', clipPath: 'inset(50%)' },
  note: { padding: '16px 24px', color: tokens.colorNeutralForeground3, textAlign: 'center' },
  footer: {
    display: 'flex',
    justifyContent: 'space-between',
    gap: '16px',
    padding: '8px 16px',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    backgroundColor: tokens.colorNeutralBackground2,
  },
});
