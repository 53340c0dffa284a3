import { Counter, Gauge, Histogram, Registry } from 'prom-client';

/** One server's figures for Prometheus. None has a label that a user could choose. */
export class Metrics {
  readonly registry = new Registry();
  readonly #writes = new Counter({
    name: 'mazerace_run_writes_total',
    help: 'Moves, walks, notes and endings sent to the store.',
    registers: [this.registry],
  });
  readonly #commitSeconds = new Histogram({
    name: 'mazerace_commit_seconds',
    help: 'Time for one group commit.',
    buckets: [0.0005, 0.002, 0.01, 0.05, 0.25, 1],
    registers: [this.registry],
  });

  readonly onCommit = (writes: number, ms: number): void => {
    this.#writes.inc(writes);
    this.#commitSeconds.observe(ms / 1000);
  };

  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ name, help, registers: [this.registry], collect: () => gauge.set(read()) });
  }
}
