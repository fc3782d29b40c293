import { Tooltip, type TooltipProps } from '@fluentui/react-components';
import type { ReactNode } from 'react';

export interface OpenHintProps {
  target: HTMLElement;
  side: 'above' | 'after';
  content: TooltipProps['content'];
  onClose: () => void;
}

export default function OpenHint({ target, side, content, onClose }: OpenHintProps): ReactNode {
  return (
    <Tooltip
      visible
      relationship="inaccessible"
      positioning={{ target, position: side }}
      content={content}
      onVisibleChange={onClose}
    />
  );
}
