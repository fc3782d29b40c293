import { lazyPart } from '../ui/lazyPart';

// A resource declares all its screens in one file, and its list should not wait for the code of the others.

export const GenericDetail = lazyPart(async () => ({
  default: (await import(/* webpackChunkName: "detail" */ '../detail/DetailPage')).DetailPage,
}));

export const GenericForm = lazyPart(async () => ({
  default: (await import(/* webpackChunkName: "form" */ '../form/FormPage')).FormPage,
}));
