import { makeStyles, tokens } from '@fluentui/react-components';
import { ChevronUpDownRegular } from '@fluentui/react-icons/svg/chevron-up-down';
import { type ReactNode, useState } from 'react';
import { holdsText } from '@contract/text/names';
import { useText } from '@kit/text/useText';
import { ComboInput } from '@kit/ui/ComboInput';
import { useViewer } from '@store/hooks';

const useStyles = makeStyles({
  selector: { '& input:not(:focus)::placeholder': { color: tokens.colorNeutralForeground1 } },
});

export function OrganisationSelector({ onChoose }: { onChoose: (id: string) => void }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { organisations, organisation } = useViewer();
  const [text, setText] = useState('');
  const options = organisations
    .filter(({ name }) => holdsText(name, text.trim()))
    .map(({ id, name }) => ({ key: id, label: name, isChosen: id === organisation?.id }));
  return (
    <ComboInput
      className={styles.selector}
      text={text}
      onText={setText}
      options={options}
      note={options.length === 0 ? t('noMatches') : undefined}
      onPick={({ key, isChosen }) => {
        setText('');
        if (!isChosen) onChoose(key);
      }}
      after={<ChevronUpDownRegular />}
      input={{
        'aria-label': t('pair', { name: t('shell.organisation'), value: organisation?.name }),
        placeholder: organisation?.name,
        onBlur: () => setText(''),
      }}
    />
  );
}
