export { groupPicker, userPicker } from './pickers';
export { passwordField } from './users/PasswordWithPolicy';
export { MORE_USER_COLUMNS } from './users/columns';
export { approvalFields } from './approvalFields';
