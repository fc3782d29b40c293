import { Checkbox, makeStyles, Radio, RadioGroup } from '@fluentui/react-components';
import { ChevronDownRegular } from '@fluentui/react-icons/svg/chevron-down';
import { type ReactNode, useId, useState } from 'react';
import type { AnyRow } from '@contract/api/fieldPaths';
import { isBlank, isList, type Json, valueText } from '@contract/api/json';
import type { Choice } from '@contract/api/metadata';
import { type Translate, useText } from '../../text/useText';
import { Chip } from '../../ui/Chip';
import { ComboInput } from '../../ui/ComboInput';
import type { FormState, InputComponent, InputProps } from '../definition';

const MOST_RADIOS = 4;

const useStyles = makeStyles({
  row: { display: 'flex', flexWrap: 'wrap', marginLeft: '-8px' },
  box: { marginLeft: '-8px' },
});

const choicesOf = ({ metadata }: InputProps): Choice[] => metadata.choices ?? metadata.child?.choices ?? [];

/** It carries its own label, beside the box. */
export function CheckboxInput({ value, onChange, label, isDisabled, control }: InputProps): ReactNode {
  return (
    <Checkbox
      {...control}
      className={useStyles().box}
      label={label}
      disabled={isDisabled}
      checked={value === true}
      onChange={(_, { checked }) => onChange(checked === true)}
    />
  );
}

export function Radios(props: InputProps): ReactNode {
  const choices = choicesOf(props);
  const choose = (text: string): void =>
    props.onChange(choices.find(({ value }) => String(value) === text)?.value ?? null);
  return (
    <RadioGroup
      {...props.control}
      className={useStyles().row}
      layout="horizontal"
      disabled={props.isDisabled}
      value={valueText(props.value)}
      onChange={(_, data) => choose(data.value)}
    >
      {choices.map(({ value, display_name }) => (
        <Radio key={String(value)} value={String(value)} label={display_name} />
      ))}
    </RadioGroup>
  );
}

function FilterableSelect(props: InputProps): ReactNode {
  const { value, onChange, isRequired, isDisabled, metadata } = props;
  const t = useText();
  const [text, setText] = useState('');
  const choices = choicesOf(props);
  const options = choices
    .filter((choice) =>
      `${choice.display_name} ${String(choice.value)}`.toLowerCase().includes(text.trim().toLowerCase()),
    )
    .map((choice) => ({
      key: String(choice.value),
      label: choice.display_name,
      isChosen: choice.value === value,
      choice,
    }));
  const clear = isRequired || isDisabled || metadata.default !== undefined ? undefined : (): void => onChange(null);
  return (
    <ComboInput
      text={text}
      onText={setText}
      options={options}
      note={options.length === 0 ? t('noMatches') : undefined}
      onPick={({ choice }) => {
        setText('');
        onChange(choice.value);
      }}
      onErase={clear}
      before={
        !isBlank(value) && (
          <Chip
            text={choices.find((choice) => choice.value === value)?.display_name ?? valueText(value)}
            isTabStop={false}
            onRemove={clear}
          />
        )
      }
      after={<ChevronDownRegular />}
      input={{ ...props.control, disabled: isDisabled, onBlur: () => setText('') }}
    />
  );
}

export function ChoiceInput(props: InputProps): ReactNode {
  return choicesOf(props).length > MOST_RADIOS ? <FilterableSelect {...props} /> : <Radios {...props} />;
}

/** For choices that the metadata does not list, or not all of. */
export function choicesFrom<Item = AnyRow>(
  choose: (announced: Choice[], state: FormState<Item>, t: Translate) => Choice[],
): InputComponent<Json, NoInfer<Item>>;
export function choicesFrom(choose: (announced: Choice[], state: FormState, t: Translate) => Choice[]): InputComponent {
  return function OwnChoices(props) {
    return (
      <ChoiceInput
        {...props}
        metadata={{ ...props.metadata, choices: choose(choicesOf(props), props.state, useText()) }}
      />
    );
  };
}

export function CheckboxGroup(props: InputProps): ReactNode {
  const styles = useStyles();
  const id = useId();
  const chosen = isList(props.value) ? props.value : [];
  return (
    <div
      role="group"
      aria-labelledby={props.control['aria-labelledby']}
      aria-describedby={props.control['aria-describedby']}
      className={styles.row}
    >
      {choicesOf(props).map(({ value, display_name }, index) => (
        <Checkbox
          key={String(value)}
          id={`${id}-${index}`}
          label={display_name}
          disabled={props.isDisabled}
          checked={chosen.includes(value)}
          onChange={(_, { checked }) =>
            props.onChange(checked ? [...chosen, value] : chosen.filter((each) => each !== value))
          }
        />
      ))}
    </div>
  );
}
