import { extendExpiry } from '@kit/actions/extendExpiry';

export default [extendExpiry];
