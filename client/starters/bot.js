// A mazerace bot. Race it with: mazerace connect URL -- node bot.js
// It writes one JSON request a line and reads one reply. Whatever else it prints is its log.

const BACK = { north: 'south', south: 'north', west: 'east', east: 'west' };

/** Picks one of the ways that lead to a new square. x grows east, and y grows south. */
function choose(view) {
  // YOUR IDEA HERE. To begin with: which way brings `view.at` nearer to one of `view.exits`?
  return view.ways[0];
}

async function main() {
  const { createInterface } = await import('node:readline');
  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const read = async () => JSON.parse((await lines.next()).value);
  async function ask(request) {
    console.log(JSON.stringify(request));
    const reply = await read();
    if (!reply.ok) throw new Error(reply.error.message);
    return reply;
  }

  let { at, around, exits } = await read();
  const trail = []; // The way from the entrance to here.
  while (!exits.some(({ x, y }) => x === at.x && y === at.y)) {
    const ways = Object.keys(BACK).filter((way) => ['unknown', 'exit'].includes(around[way]));
    if (ways.length > 0) trail.push(choose({ ways, at, exits }));
    const dir = ways.length > 0 ? trail.at(-1) : BACK[trail.pop()]; // From a dead end, go back.
    ({ at, around } = await ask({ type: 'move', dir }));
  }
  await ask({ type: 'exit', path: trail.map((way) => way[0].toUpperCase()).join('') });
}

main();
