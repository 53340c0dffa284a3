export const MAZE = {
  id: 'maze',
  kind: 'blocks',
  width: 3,
  height: 3,
  shortest: 4,
  optimum: 4,
  packed: Buffer.alloc(1),
};

export const RACE = {
  id: 'race',
  mazeId: 'maze',
  moveLimit: 1000,
  seconds: 60,
  pace: 0,
  botPace: 0,
  sealed: 0,
  createdAt: 1000,
};

export const entry = (steps, more = {}) => ({
  steps,
  latestSeq: 1,
  east: 0,
  south: 0,
  outcome: { status: 'racing', moves: 0, pathLength: null, cost: null },
  costIfStopped: null,
  path: undefined,
  notes: [],
  noteBytes: 0,
  ...more,
});

export const append = (log, entry) => new Promise((resolve, reject) => log.append(entry, resolve, reject));

export async function stepsOf(store, head, skipped) {
  let steps = '';
  for await (const piece of store.runs.steps(head, skipped)) steps += piece;
  return steps;
}
