import { PASSWORD } from './gatehouse';

export const newUser = (username: string, extra = {}) => ({
  name: username,
  username,
  email: `${username}@example.test`,
  password_strategy: 'custom',
  password: PASSWORD,
  ...extra,
});
export const newAsset = (hostname: string, extra = {}) => ({ hostname, ip: '192.0.2.1', platform: 'Linux', ...extra });
