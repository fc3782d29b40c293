export { default as common } from './common.json';
export { default as navigation } from './navigation';
