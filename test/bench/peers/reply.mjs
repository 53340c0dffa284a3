/** A reply of the same shape as mazerace's, with no rules, checks or storage behind it. */
export function replyTo(moves) {
  const around = { north: 'wall', south: 'unknown', west: 'been_there', east: 'wall' };
  return { ok: true, at: { x: 11, y: 11 }, moves, around };
}

export function announce(http) {
  console.log(`http://127.0.0.1:${http.address().port}`);
}
