import { eventually } from './server';

/** Waits for a job to end, and returns its log without colours. */
export async function logOf(caller, task: string): Promise<string> {
  let text = '';
  let mark = '0';
  await eventually(async () => {
    for (;;) {
      const part = await caller.get(`/ops/celery/task/${task}/log/?mark=${mark}`);
      [text, mark] = [text + part.data, part.mark];
      if (part.end) return;
      if (!part.data) throw new Error(`The job has not ended. So far: ${text}`);
    }
  });
  return text.replace(/\x1b\[\d+m|\r/g, '');
}

/** Makes a call that starts a job, and returns that job's log. */
export async function runJob(caller, path: string, body?: object): Promise<string> {
  const { task, id } = await caller.post(path, body);
  return logOf(caller, task ?? id);
}
