import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { RaceView } from '../../../shared/protocol/routes.ts';
import { knownWay } from '../../../shared/rules/known-way.ts';
import { raceStandings } from '../../../shared/rules/standings.ts';
import type { RemoteSeat } from '../../sdk/remote-seat.ts';
import { Board } from '../board/board.tsx';
import { glide } from '../board/glide.ts';
import { placeOn, routeOf, type SceneSource } from '../board/scene.ts';
import { seenTerrain } from '../board/terrain.ts';
import { RaceHeading } from '../race/race-heading.tsx';
import { Scroller } from '../race/scroller.tsx';
import { StandingsTable } from '../race/standings-table.tsx';
import { Button } from '../ui/button.tsx';
import { Countdown } from '../ui/countdown.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { prefersStillness } from '../ui/theme.ts';
import { formatNumber } from '../ui/wording.ts';
import { Helm } from './helm.tsx';
import { Pilot } from './pilot.ts';

const TAIL = 5;

interface CockpitProps {
  readonly race: RaceView;
  readonly seat: RemoteSeat;
  /** The seat's number. */
  readonly own: number;
  readonly level: 1 | 2;
}

/** A run that is under way. */
export function Cockpit({ race, seat, own, level }: CockpitProps): JSX.Element {
  const [, setChanges] = useState(0);
  const pilot = useMemo(() => new Pilot(seat, () => setChanges((count) => count + 1)), [seat]);
  const { at, moves } = pilot;
  const { seen } = seat;
  const onExit = seen.isExit(at);
  const path = useMemo(
    () => (onExit ? knownWay(seen, seen.entrance, at) : null),
    [onExit, moves, seen.visitOrder.length],
  );
  const scene = useScene(pilot, own, path);

  const racers = race.standings.map(({ rank, marks, ...racer }) =>
    racer.seat === own ? { ...racer, status: seat.outcome.status, moves } : racer,
  );

  return (
    <div class="arena cockpit">
      <div class="arena-stage stack">
        <dl class="figures card">
          <div>
            <dt>Moves</dt>
            <dd>
              <span data-testid="moves">{formatNumber(moves)}</span>{' '}
              <small>of {formatNumber(seat.start.moveLimit)}</small>
            </dd>
          </div>
          <div>
            <dt>Time left</dt>
            <dd>
              <Countdown until={race.deadline ?? seat.deadline} />
            </dd>
          </div>
        </dl>
        <Board
          scene={scene}
          label="The maze, as far as you have seen it"
          onSwipe={(direction) => pilot.step(direction)}
          onTap={(square) => pilot.walkTo(square)}
        />
        <Helm pilot={pilot} path={path} />
      </div>
      <div class="arena-panel card stack">
        <RaceHeading race={{ ...race, status: 'running', deadline: null }} level={level} />
        <p class="muted small">The fewest moves win, then the shorter path. Time does not rank, so take yours.</p>
        <Scroller label="Racers">
          <StandingsTable standings={raceStandings(racers, null)} own={own} />
        </Scroller>
        <GiveUp onConfirm={() => void seat.resign()} />
      </div>
    </div>
  );
}

function useScene({ seat: { seen }, route }: Pilot, own: number, path: string | null): SceneSource {
  const shown = useRef(0);
  const terrain = useMemo(() => seenTerrain(seen), [seen, seen.visitOrder.length]);
  const ways = useMemo(() => (path ? [{ route: routeOf(seen, seen.entrance, path) }] : []), [path]);
  return (elapsedMs) => {
    const latest = route.length - 1;
    const move = prefersStillness() ? latest : glide(shown.current, latest, elapsedMs);
    shown.current = move;
    const pieces = [{ seat: own, route, move, tail: path ? 0 : TAIL, emphasis: 'strong' as const }];
    return { terrain, ways, pieces, focus: placeOn(route, move, seen), moving: move < latest };
  };
}

function GiveUp({ onConfirm }: { readonly onConfirm: () => void }): JSX.Element {
  const [asking, setAsking] = useState(false);
  return (
    <div>
      <Button look="danger" onClick={() => setAsking(true)}>
        Give up
      </Button>
      {asking && (
        <Dialog title="Give up this run?" onClose={() => setAsking(false)}>
          <p>It ends unfinished, with no rank and no marks.</p>
          <div class="row">
            <Button look="danger" onClick={onConfirm}>
              Yes, give up
            </Button>
            <Button onClick={() => setAsking(false)}>Keep racing</Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
