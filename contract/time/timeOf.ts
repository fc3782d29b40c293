import { parseWireTime } from './datetime';

export const timeOf = (text: string | null | undefined, otherwise = 0): number =>
  parseWireTime(text ?? '')?.toMillis() ?? otherwise;
