import { TASK_MONITOR_PATH } from '@contract/endpoints/jobs';
import { JOB_QUEUE_PAGE } from '@contract/jobs/jobs';
import { definePage, defineResource, type Feature, type Page, pageId } from '@kit/registry/manifest';

const access = { permission: 'admin' } as const;
const section = 'jobs';
const setting = 'SECURITY_COMMAND_EXECUTION';

const taskScreens = (name: 'tasks' | 'taskVersions' | 'taskExecutions') => async () => ({
  default: (await import('./tasks/screens'))[name],
});

const taskLog = definePage('taskLog', {
  path: '/ops/celery/task/:id/log',
  access: { permission: 'everyone' },
  isBare: true,
  needsContext: true,
  load: () => import('./log/TaskLogPage'),
});

const batchCommand: Pick<Page, 'title' | 'load'> = {
  title: { key: 'batchCommand' },
  load: () => import('./batch/BatchCommandPage'),
};

export const jobsFeature: Feature = {
  texts: ['jobs', 'audits'],
  checks: () => import(/* webpackChunkName: "checks" */ './checks'),
  sectionPaths: { '/ops': section },
  pages: [
    ...defineResource('tasks', {
      section,
      access,
      keys: 'g>j',
      routes: { list: '/ops/tasks', detail: '/ops/tasks/:id' },
      load: taskScreens('tasks'),
    }),
    ...defineResource('taskVersions', {
      access,
      parent: pageId('tasks', 'list'),
      routes: { detail: '/ops/adhoc/:id' },
      load: taskScreens('taskVersions'),
    }),
    ...defineResource('taskExecutions', {
      access,
      parent: pageId('tasks', 'list'),
      routes: { detail: '/ops/executions/:id' },
      load: taskScreens('taskExecutions'),
    }),
    {
      ...batchCommand,
      id: 'batchCommand',
      path: '/ops/command-executions/create',
      section,
      access: { ...access, setting },
    },
    {
      ...batchCommand,
      id: 'myBatchCommand',
      path: '/command-executions',
      section: 'batchCommand',
      access: { permission: 'use', setting },
    },
    ...defineResource('jobs', {
      access: { permission: 'superAdmin', extension: 'jobQueue' },
      parent: pageId('tasks', 'list'),
      routes: { list: JOB_QUEUE_PAGE },
      load: () => import('./queue/screens'),
    }),
    ...defineResource('hostKeys', {
      section: 'assets',
      access: { ...access, extension: 'hostKeys' },
      routes: { list: '/assets/host-keys' },
      load: () => import('./hostKeys/screens'),
    }),
    ...defineResource('batchCommandLogs', {
      hasOwnQuery: true,
      section: 'audits',
      access: { permission: 'audit' },
      routes: { list: '/audits/command-execution-log' },
      load: () => import('./batch/auditScreens'),
    }),
    taskLog,
    { ...taskLog, id: 'taskLog.older', path: '/ops/task/task/:id/log' },
  ],
  links: [
    {
      id: 'taskMonitor',
      title: { key: 'taskMonitor' },
      href: TASK_MONITOR_PATH,
      service: 'jobs',
      access: { permission: 'superAdmin' },
      section,
    },
  ],
};
