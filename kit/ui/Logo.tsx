import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Ground } from './logoGround';

const plate = (colour: string) =>
  ({ backgroundColor: colour, boxShadow: `0 0 0 3px ${colour}`, borderRadius: tokens.borderRadiusSmall }) as const;

// Each is the sidebar's colour in one theme, so the plate shows only in the other.
const useStyles = makeStyles({ light: plate('#fafafa'), dark: plate('#1f1f1f'), unknown: plate('#767676') });

/** Somebody else's logo, which may be drawn for a light or a dark page. It is set on the ground that it needs. */
export function Logo({ src, alt, className }: { src: string; alt: string; className: string }): ReactNode {
  const styles = useStyles();
  const [ground, setGround] = useState<Ground | 'unknown'>();
  const measure = (image: HTMLImageElement): Promise<void> =>
    import('./logoGround')
      .then(({ measureGround }) => setGround(measureGround(image)))
      // The pixels of an image from another site cannot be read. Both white and black show on grey.
      .catch(() => setGround('unknown'));
  return (
    <img
      className={mergeClasses(className, ground && styles[ground])}
      src={src}
      alt={alt}
      onLoad={({ currentTarget }) => void measure(currentTarget)}
    />
  );
}
