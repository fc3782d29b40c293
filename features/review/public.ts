export { confirmLosses, impactGroup, showingLosses } from './impact/previews';
