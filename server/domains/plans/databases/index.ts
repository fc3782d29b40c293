import type { Driver } from './driver';
import { mysql } from './mysql';
import { postgresql } from './postgresql';

export const DRIVERS: Partial<Record<string, Driver>> = { mysql, mariadb: mysql, postgresql };
