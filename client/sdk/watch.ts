import type { Finish, Frame } from '../../shared/protocol/pushes.ts';
import type { RaceView, Rematch } from '../../shared/protocol/race-routes.ts';
import { type Refusal, RefusedError } from '../../shared/protocol/refusal.ts';
import type { Replay } from '../../shared/replay/replay.ts';
import { Api } from './api.ts';
import { raceAfter, replayAfter } from './frames.ts';
import type { ProtocolSocket } from './protocol-socket.ts';
import { type Address, type ConnectionOptions, ReconnectingSocket } from './reconnecting-socket.ts';

/** HTTP has a connection of its own, which can be dead while the socket is well. */
const REPLAY_TIMEOUT_MS = 15_000;

/** All that a spectator knows. Never changed in place: each piece of news makes a new one. */
export interface WatchedRace {
  readonly race: RaceView;
  /** The maze and every move so far. Undefined while the race is sealed to this spectator. */
  readonly replay: Replay | undefined;
}

export interface WatchOptions extends ConnectionOptions {
  readonly race: string;
  /** The host's key shows a sealed race, and the bots' notes, live. A private round takes an entrant's key too. */
  readonly hostKey?: string;
  readonly onChange: (watched: WatchedRace) => void;
}

/** Follows a race to its end. Resolves after the first `onChange`; throws a `RefusedError` for an unknown race. */
export async function watchRace(address: Address, options: WatchOptions): Promise<{ close(): void }> {
  const { race: id, hostKey, onChange } = options;
  let watched: WatchedRace | undefined;
  let backlog: Frame[] = [];
  let loading = false;
  let finish: Finish | undefined;
  let rematch: Rematch | undefined;
  let current: ProtocolSocket | undefined;

  function show(frames: readonly Frame[]): void {
    if (!watched) return;
    let { race, replay } = watched;
    for (const frame of frames) {
      race = raceAfter(race, frame);
      replay = replay && replayAfter(replay, frame, race);
    }
    watched = { race, replay };
    onChange(watched);
  }

  /** The snapshot, then the history. Frames wait meanwhile, and what the history already has of them is skipped. */
  async function load(socket: ProtocolSocket): Promise<{ ok: true } | Refusal | undefined> {
    current = socket;
    loading = true;
    backlog = [];
    rematch = undefined;
    const snapshot = await socket.ask({ type: 'watch', race: id, hostKey, maze: false });
    if (!snapshot?.ok) return snapshot;
    const { ok, maze: _, race: __, positions, ...rest } = snapshot;
    const race = { id, ...rest };
    try {
      const replay = positions && (await new Api(socket.url, { timeoutMs: REPLAY_TIMEOUT_MS }).replay(id, hostKey));
      // A newer connection has a newer snapshot.
      if (socket !== current) return undefined;
      watched = { race: { ...race, rematch: rematch ?? race.rematch }, replay };
    } catch (error) {
      if (error instanceof RefusedError) return error.toRefusal();
      throw error;
    }
    loading = false;
    show(backlog);
    return finish && race.status !== 'finished' ? load(socket) : { ok };
  }

  const connection: ReconnectingSocket = new ReconnectingSocket(
    address,
    {
      greet: load,
      isSettled: () => !loading && watched?.race.status === 'finished',
      pushes: {
        frame: (frame) => (loading ? backlog.push(frame) : show([frame])),
        evicted: ({ error }) => connection.close({ ok: false, error }),
        rematch(push) {
          rematch = push.rematch;
          if (loading || !watched) return;
          watched = { ...watched, race: { ...watched.race, rematch } };
          onChange(watched);
        },
        async finish(push) {
          finish = push;
          // The end brings the marks, the paths and the notes, and opens a sealed race.
          const socket = current;
          if (!loading && socket && !(await load(socket))?.ok) socket.close();
        },
      },
    },
    options,
  );
  await connection.opened;
  return { close: () => connection.close() };
}
