import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Context, Services } from '../../engine/requests/context';
import { asSystem } from '../../engine/work/system';
import { GAUGES } from './gauges';
import { LogCounter } from './logCounter';

/** New log rows are counted between scrapes too, so that the main thread never meets many at once. */
const COUNTING_INTERVAL = 10_000;

const SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10];

/** The main thread's figures since the server started. */
class Meter {
  private readonly registry = new Registry();
  private readonly requests = new Counter({
    name: 'gatehouse_http_requests_total',
    help: 'HTTP requests that were answered.',
    labelNames: ['method', 'status'],
    registers: [this.registry],
  });
  private readonly durations = new Histogram({
    name: 'gatehouse_http_request_duration_seconds',
    help: 'The time from a request to the end of its answer, by part of the API.',
    labelNames: ['area'],
    buckets: SECONDS,
    registers: [this.registry],
  });
  private readonly logCounters: LogCounter[];

  constructor(services: Services) {
    this.logCounters = asSystem(services, (context) => LogCounter.forEachLog(this.registry, context));
    const count = (): void => asSystem(services, (context) => this.countLogs(context));
    const timer = setInterval(() => services.background.run(count), COUNTING_INTERVAL).unref();
    services.background.signal.addEventListener('abort', () => clearInterval(timer));
  }

  noteRequest(area: string, method: string, status: number, seconds: number): void {
    this.requests.inc({ method, status });
    this.durations.observe({ area }, seconds);
  }

  /** Every figure as of now. A gauge with nothing to say is left out, since a zero would be a statement. */
  read(context: Context): Registry {
    this.countLogs(context);
    const present = new Registry();
    for (const { name, help, label, read } of GAUGES) {
      const samples = read(context);
      if (samples.length === 0) continue;
      const gauge = new Gauge({ name, help, labelNames: label ? [label] : [], registers: [present] });
      for (const [value, labelled = ''] of samples) gauge.set(label ? { [label]: labelled } : {}, value);
    }
    return Registry.merge([present, this.registry]);
  }

  private countLogs(context: Context): void {
    for (const counter of this.logCounters) counter.catchUp(context);
  }
}

const meters = new WeakMap<Services, Meter>();

export function meterOf(services: Services): Meter {
  const meter = meters.get(services) ?? new Meter(services);
  meters.set(services, meter);
  return meter;
}
