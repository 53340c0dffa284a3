const PREFIX = 'mazerace:';

export function recall(key: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + key, value);
  } catch {
    // Storage is blocked or full. The page still works; only a reload starts afresh.
  }
}

export function rememberHostKey(id: string, hostKey: string): void {
  remember(`host:${id}`, hostKey);
}

/**
 * The host's key of a race or a tournament. One that came as `#hostKey=KEY` is kept, and taken out of the address bar,
 * which a whole room may be looking at.
 */
export function findHostKey(id: string): string | undefined {
  const given = new URLSearchParams(location.hash.slice(1)).get('hostKey');
  if (!given) return recall(`host:${id}`);
  rememberHostKey(id, given);
  history.replaceState(null, '', location.pathname + location.search);
  return given;
}
