import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useRef } from 'react';
import { LARGEST_IMAGE_MEGABYTES } from '@contract/settings/branding';
import { safeUrl } from '@contract/api/http';
import { isObject, type Json } from '@contract/api/json';
import type { InputProps } from '@kit/form/definition';
import { Logo } from '@kit/ui/Logo';
import { useTools } from '@kit/ui/useTools';

const useStyles = makeStyles({
  row: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '12px' },
  preview: {
    display: 'grid',
    placeItems: 'center',
    width: '185px',
    height: '72px',
    border: `1px dashed ${tokens.colorNeutralStroke1}`,
    borderRadius: tokens.borderRadiusMedium,
    color: tokens.colorNeutralForeground3,
  },
  image: { maxWidth: '177px', maxHeight: '64px' },
});

type ChosenImage = { name: string; dataUrl: string };

const isChosen = (value: Json | undefined): value is ChosenImage => isObject(value);

/** A form holds JSON alone, so a newly chosen file is `{name, dataUrl}` there. A stored image is its address. */
export function chosenFile(value: Json | undefined): File | undefined {
  if (!isChosen(value)) return undefined;
  const [, type, base64 = ''] = /^data:([^;]*);base64,(.*)$/.exec(value.dataUrl) ?? [];
  return new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], value.name, { type });
}

export function ImageInput({ value, onChange, label, metadata, control }: InputProps<string | ChosenImage>): ReactNode {
  const styles = useStyles();
  const { notify, t } = useTools();
  const chooser = useRef<HTMLInputElement>(null);
  const read = (file: File): void => {
    if (file.size > LARGEST_IMAGE_MEGABYTES * 1024 * 1024)
      return notify({ intent: 'error', text: t('settings:branding.tooLarge', { megabytes: LARGEST_IMAGE_MEGABYTES }) });
    const reader = new FileReader();
    reader.onload = () => typeof reader.result === 'string' && onChange({ name: file.name, dataUrl: reader.result });
    reader.readAsDataURL(file);
  };
  const address = isChosen(value) ? value.dataUrl : safeUrl(value);
  return (
    <div className={styles.row}>
      <span className={styles.preview}>
        {address ? <Logo className={styles.image} src={address} alt={label} /> : t('settings:branding.default')}
      </span>
      <Button
        id={control.id}
        aria-label={t('pair', { name: label, value: t('settings:branding.choose') })}
        aria-describedby={control['aria-describedby']}
        onClick={() => chooser.current?.click()}
      >
        {t('settings:branding.choose')}
      </Button>
      {address && metadata.clearable && (
        <Button aria-label={t('form.clearNamed', { name: label })} onClick={() => onChange('')}>
          {t('form.clear')}
        </Button>
      )}
      <input
        ref={chooser}
        type="file"
        accept="image/*"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) read(target.files[0]);
          target.value = '';
        }}
      />
    </div>
  );
}
