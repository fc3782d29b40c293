import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { CheckmarkRegular } from '@fluentui/react-icons/svg/checkmark';
import {
  type InputHTMLAttributes,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useId,
  useRef,
  useState,
} from 'react';
import { isComposing } from '../commands/CommandScope';
import { TRUNCATE } from './layout';

const LOAD_MORE_DISTANCE = 600;

const useStyles = makeStyles({
  root: { position: 'relative', minWidth: 0 },
  box: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '4px',
    minHeight: '32px',
    padding: '4px 8px',
    boxSizing: 'border-box',
    border: `1px solid ${tokens.colorNeutralStroke1}`,
    borderBottomColor: tokens.colorNeutralStrokeAccessible,
    borderRadius: tokens.borderRadiusMedium,
    backgroundColor: tokens.colorNeutralBackground1,
    color: tokens.colorNeutralForeground3,
    ':focus-within': {
      borderBottomColor: tokens.colorCompoundBrandStroke,
      boxShadow: `inset 0 -1px 0 ${tokens.colorCompoundBrandStroke}`,
    },
    ':has(input[aria-invalid="true"])': { border: `1px solid ${tokens.colorPaletteRedBorder2}` },
    ':has(input:disabled)': {
      border: `1px solid ${tokens.colorNeutralStrokeDisabled}`,
      backgroundColor: 'transparent',
    },
  },
  input: {
    flex: '1 1 60px',
    width: 0,
    height: '22px',
    padding: '0 2px',
    border: 'none',
    outlineStyle: 'none',
    backgroundColor: 'transparent',
    color: tokens.colorNeutralForeground1,
    font: 'inherit',
    '::placeholder': { color: tokens.colorNeutralForeground4 },
  },
  list: {
    position: 'absolute',
    zIndex: 20,
    top: 'calc(100% + 2px)',
    left: 0,
    right: 0,
    minWidth: '200px',
    maxHeight: '264px',
    overflowY: 'auto',
    padding: '4px',
    borderRadius: tokens.borderRadiusMedium,
    backgroundColor: tokens.colorNeutralBackground1,
    boxShadow: tokens.shadow16,
  },
  option: {
    display: 'flex',
    alignItems: 'center',
    gap: '8px',
    padding: '6px 8px',
    borderRadius: tokens.borderRadiusMedium,
    cursor: 'pointer',
  },
  active: { backgroundColor: tokens.colorNeutralBackground1Selected },
  label: { ...TRUNCATE, flex: 1 },
  hint: { color: tokens.colorNeutralForeground2, fontSize: tokens.fontSizeBase200 },
  note: { padding: '6px 8px', color: tokens.colorNeutralForeground3 },
});

export interface ComboOption {
  key: string;
  label: string;
  /** Said quietly at the end of its line. */
  hint?: string;
  isChosen?: boolean;
}

interface ComboInputProps<Option> {
  text: string;
  onText: (text: string) => void;
  options: readonly Option[];
  /** The options answer an earlier text. Enter then waits for the right ones. */
  isStale?: boolean;
  /** Shown under the options, to say that there are none or that more are coming. */
  note?: string;
  /** Returns true to keep the list open. */
  onPick: (option: Option) => boolean | void;
  onOpenChange?: (isOpen: boolean) => void;
  onEndReached?: () => void;
  /** Backspace in an empty input. */
  onErase?: () => void;
  /** Escape while the list is closed. */
  onEscape?: () => void;
  before?: ReactNode;
  after?: ReactNode;
  input: InputHTMLAttributes<HTMLInputElement> & { ref?: Ref<HTMLInputElement> };
  className?: string;
}

/**
 * A text input with chips and a list of suggestions. Fluent's own pickers filter a list that they hold; this one
 * takes options that arrive late from a server, and never picks one that answers an older text.
 */
export function ComboInput<Option extends ComboOption>(props: ComboInputProps<Option>): ReactNode {
  const { text, options, isStale, note, input } = props;
  const styles = useStyles();
  const listId = useId();
  const [isOpen, setOpenState] = useState(false);
  const [position, setPosition] = useState(0);
  const isPickPending = useRef(false);
  const active = Math.min(position, options.length - 1);

  const setOpen = (open: boolean): void => {
    isPickPending.current = false;
    setOpenState(open);
    props.onOpenChange?.(open);
  };
  const pick = (option: Option | undefined): void => {
    if (!option) return;
    setOpen(props.onPick(option) === true);
    setPosition(0);
  };
  useEffect(() => {
    if (!isPickPending.current || isStale) return;
    isPickPending.current = false;
    pick(options[0]);
  });
  useEffect(() => {
    if (!isOpen) return;
    // The list first, since it may hang below the edge of a dialog or form that scrolls.
    for (const id of [listId, `${listId}-${active}`]) document.getElementById(id)?.scrollIntoView({ block: 'nearest' });
  }, [isOpen, active, listId, note]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event.nativeEvent) || event.ctrlKey || event.metaKey) return;
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      if (isOpen) setPosition(Math.max(0, Math.min(options.length - 1, active + (event.key === 'ArrowDown' ? 1 : -1))));
      else setOpen(true);
    } else if (event.key === 'Enter') {
      if (!isOpen) setOpen(true);
      else if (isStale) isPickPending.current = true;
      else pick(options[active]);
    } else if (event.key === 'Escape' && (isOpen || props.onEscape)) {
      event.stopPropagation();
      if (isOpen) setOpen(false);
      else props.onEscape?.();
    } else {
      if (event.key === 'Backspace' && text === '' && !event.repeat) props.onErase?.();
      return;
    }
    event.preventDefault();
  };

  return (
    <div className={mergeClasses(styles.root, props.className)}>
      <div className={styles.box}>
        {props.before}
        <input
          {...input}
          className={styles.input}
          role="combobox"
          autoComplete="off"
          spellCheck={false}
          aria-autocomplete="list"
          aria-expanded={isOpen}
          aria-controls={isOpen ? listId : undefined}
          aria-activedescendant={isOpen && active >= 0 ? `${listId}-${active}` : undefined}
          value={text}
          onChange={(event) => {
            props.onText(event.target.value);
            setPosition(0);
            setOpen(true);
          }}
          onClick={() => setOpen(true)}
          onBlur={(event) => {
            setOpen(false);
            input.onBlur?.(event);
          }}
          onKeyDown={onKeyDown}
        />
        {props.after}
      </div>
      {isOpen && (
        <div
          id={listId}
          role="listbox"
          tabIndex={-1}
          aria-label={input['aria-label']}
          aria-labelledby={input['aria-labelledby']}
          aria-busy={isStale}
          className={styles.list}
          // Focus stays in the input.
          onMouseDown={(event) => event.preventDefault()}
          onScroll={({ currentTarget: list }) =>
            list.scrollHeight - list.scrollTop - list.clientHeight < LOAD_MORE_DISTANCE && props.onEndReached?.()
          }
        >
          {options.map((option, index) => (
            // eslint-disable-next-line jsx-a11y/click-events-have-key-events -- the input takes the keys for its options
            <div
              key={option.key}
              id={`${listId}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={option.isChosen ?? false}
              className={mergeClasses(styles.option, index === active && styles.active)}
              onMouseMove={() => setPosition(index)}
              onClick={() => pick(option)}
            >
              <span className={styles.label}>{option.label}</span>
              {option.hint && (
                <span className={styles.hint} aria-hidden>
                  {option.hint}
                </span>
              )}
              {option.isChosen && <CheckmarkRegular />}
            </div>
          ))}
          {note && (
            <div role="option" aria-disabled aria-selected={false} className={styles.note}>
              {note}
            </div>
          )}
        </div>
      )}
    </div>
  );
}
